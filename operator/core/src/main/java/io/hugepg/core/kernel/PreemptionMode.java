package io.hugepg.core.kernel;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** When the kernel may take the CPU from a task that runs kernel code. */
public enum PreemptionMode {
    NONE,
    VOLUNTARY,
    FULL,
    LAZY,
    RT;

    /** Every mode, for messages. */
    public static final String CHOICES = "none, voluntary, full, lazy or rt";

    /** Reads {@code lazy}, {@code Lazy}, {@code preempt=lazy} or {@code PREEMPT_LAZY}. */
    public static Optional<PreemptionMode> parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT).replaceFirst("^preempt[=_]", "");
        return Stream.of(values()).filter(mode -> mode.toString().equals(name)).findFirst();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
