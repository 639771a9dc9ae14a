package io.hugepg.core.benchmark;

import java.util.List;

/** All that one Job measured. The base page arm is first, and the others follow from small to large. */
public record Measurement(Machine machine, Method method, List<Arm> arms) {}
