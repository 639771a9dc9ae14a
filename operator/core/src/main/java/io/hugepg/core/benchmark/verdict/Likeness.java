package io.hugepg.core.benchmark.verdict;

import io.hugepg.core.benchmark.Machine;
import io.hugepg.core.benchmark.Measurement;
import io.hugepg.core.benchmark.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Whether a gap between two measurements can be put down to their kernels. */
final class Likeness {
    /** Kernels keep different amounts of one machine's memory, and the Standard profile scales to what is left. */
    private static final double SIZE_TOLERANCE = 0.05;

    private Likeness() {}

    /** What sets them apart, each as a name with both values. They are alike if nothing does. */
    static List<String> differences(Measurement first, Measurement second) {
        List<String> found = new ArrayList<>();
        hardware(first.machine(), second.machine(), found);
        method(first.method(), second.method(), found);
        return found;
    }

    private static void hardware(Machine a, Machine b, List<String> found) {
        if (a.instanceType().isBlank() && a.cpuModel().isBlank()) {
            found.add("hardware (unidentified)");
        }
        same("instance type", a.instanceType(), b.instanceType(), found);
        same("CPU model", a.cpuModel(), b.cpuModel(), found);
        same("cores", a.cores(), b.cores(), found);
        if (!near(a.memory().value(), b.memory().value())) {
            same("memory", (a.memory().value() >> 20) + "Mi", (b.memory().value() >> 20) + "Mi", found);
        }
        same("PostgreSQL version", a.postgres(), b.postgres(), found);
    }

    private static void method(Method a, Method b, List<String> found) {
        if (!near(a.sharedBuffers().value(), b.sharedBuffers().value())) {
            same("sharedBuffers", a.sharedBuffers(), b.sharedBuffers(), found);
        }
        if (!near(a.scale(), b.scale())) {
            same("scale", a.scale(), b.scale(), found);
        }
        same("workload", a.workload(), b.workload(), found);
        same("clients", a.clients(), b.clients(), found);
        same("threads", a.threads(), b.threads(), found);
        same("seconds", a.seconds(), b.seconds(), found);
        Set<String> names = new TreeSet<>(a.settings().keySet());
        names.addAll(b.settings().keySet());
        names.forEach(name -> same(
                name, a.settings().getOrDefault(name, "unset"), b.settings().getOrDefault(name, "unset"), found));
    }

    private static void same(String name, Object a, Object b, List<String> found) {
        if (!a.equals(b)) {
            found.add(name + " (" + a + " and " + b + ")");
        }
    }

    private static boolean near(long a, long b) {
        return Math.abs(a - b) <= SIZE_TOLERANCE * Math.max(a, b);
    }
}
