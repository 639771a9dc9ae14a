package io.hugepg.core.spec;

import org.jspecify.annotations.Nullable;

/** The IDs that a pod runs under. One that is null is left to the platform. */
public record RunAs(
        @Nullable Long user, @Nullable Long group, @Nullable Long fsGroup) {
    /** The {@code postgres} user and group of the image. */
    public static final RunAs POSTGRES = new RunAs(999L, 999L, 999L);

    public static final RunAs ASSIGNED = new RunAs(null, null, null);

    /** OpenShift assigns each namespace its IDs, and refuses a pod that asks for others. */
    public static RunAs usual(boolean openShift) {
        return openShift ? ASSIGNED : POSTGRES;
    }

    public RunAs orElse(RunAs usual) {
        return new RunAs(
                user == null ? usual.user : user,
                group == null ? usual.group : group,
                fsGroup == null ? usual.fsGroup : fsGroup);
    }
}
