package io.hugepg.core.pool;

import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;

/** The kernel's own ways to reserve pages, on which the platforms build. */
public final class Linux {
    private Linux() {}

    static String sysctl(Reservation reservation) {
        reservation.sizeOtherThan(PageSize.MI_2).ifPresent(size -> {
            throw new IllegalArgumentException("The sysctl reserves only pages of the default size, 2Mi, and not "
                    + size + ". Use the platform boot, or set spec.hugePages.size to 2Mi.");
        });
        return """
                # Save this as /etc/sysctl.d/90-hugepages.conf. The kubelet reads the pool only when it starts, so run:
                #   sysctl --system && systemctl restart kubelet
                # If /proc/meminfo then shows fewer pages, memory is fragmented: reboot. Its Hugepagesize must be 2048 kB.
                %s
                """.formatted(reservation.lines(pages -> "vm.nr_hugepages = " + pages.count()));
    }

    static String boot(Reservation reservation) {
        return """
                # Add these to the kernel's command line in this order, and reboot. With GRUB, that is GRUB_CMDLINE_LINUX in
                # /etc/default/grub and then update-grub; or grubby --update-kernel=ALL --args='...'.
                %s
                """.formatted(arguments(reservation));
    }

    static String arguments(Reservation reservation) {
        return reservation.join(" ", Linux::arguments);
    }

    public static String arguments(HugePages pages) {
        return "hugepagesz=" + pages.size().toString().replace("i", "") + " hugepages=" + pages.count();
    }

    /** The file that holds the count, from /sys. */
    static String counter(PageSize size) {
        return "kernel/mm/hugepages/hugepages-" + size.bytes() / 1024 + "kB/nr_hugepages";
    }
}
