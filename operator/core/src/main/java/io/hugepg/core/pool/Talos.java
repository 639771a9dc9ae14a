package io.hugepg.core.pool;

import io.hugepg.core.memory.HugePages;

/** A patch for Talos's machine configuration. */
final class Talos {
    private Talos() {}

    /** The sysctl knows only one size, and Talos regroups repeated kernel arguments, so sysfs is what suits any sizes. */
    static String patch(Reservation reservation) {
        return """
                # Save this as hugepages.yaml. For each node in turn, since the kubelet reads the pool only when it starts:
                #   talosctl --nodes NODE patch machineconfig --patch @hugepages.yaml
                #   talosctl --nodes NODE reboot
                machine:
                  sysfs:
                %s
                """.formatted(reservation.lines(Talos::setting));
    }

    private static String setting(HugePages pages) {
        return "    %s: \"%s\"".formatted(Linux.counter(pages.size()).replace('/', '.'), pages.count());
    }
}
