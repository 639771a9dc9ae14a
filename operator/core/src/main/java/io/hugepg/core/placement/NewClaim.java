package io.hugepg.core.placement;

import io.hugepg.core.memory.Bytes;

/** A volume claim that does not exist yet, and so must still pass quota. The class is empty if not named. */
public record NewClaim(Bytes size, String storageClass) {}
