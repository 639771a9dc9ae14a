package io.hugepg.core.benchmark.report;

import io.hugepg.core.memory.Bytes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Numbers as a reader wants them, the same in every locale. */
final class Figures {
    private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");

    private Figures() {}

    static String number(double value) {
        if (!Double.isFinite(value)) {
            return "–";
        }
        String format = Math.abs(value) >= 1e9 ? "%.1e" : value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : "%.2f";
        return String.format(Locale.ROOT, format, value);
    }

    /** A label on an axis, such as 2.5 or 40k. */
    static String tick(double value) {
        if (value >= 1e9 || value < 0.001) {
            return value == 0 ? "0" : String.format(Locale.ROOT, "%.0e", value);
        }
        double unit = value >= 1e6 ? 1e6 : value >= 1e4 ? 1e3 : 1;
        return BigDecimal.valueOf(value / unit)
                        .round(new MathContext(4))
                        .stripTrailingZeros()
                        .toPlainString()
                + (unit == 1e6 ? "M" : unit == 1e3 ? "k" : "");
    }

    static String ratio(double value) {
        return number(value) + "×";
    }

    static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    static String size(Bytes bytes) {
        double value = (double) bytes.value();
        int unit = 0;
        while (value >= 1024 && unit < UNITS.size() - 1) {
            value /= 1024;
            unit++;
        }
        return String.format(Locale.ROOT, value >= 100 ? "%.0f " : "%.1f ", value)
                        .replace(".0 ", " ")
                + UNITS.get(unit);
    }
}
