package io.hugepg.core.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A declared database. Without an owner, one that exists keeps its own. */
public record Database(String name, @Nullable String owner, List<String> extensions) {}
