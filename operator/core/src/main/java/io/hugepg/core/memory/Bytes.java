package io.hugepg.core.memory;

/** An amount of memory or storage. Never negative. */
public record Bytes(long value) implements Comparable<Bytes> {
    public static final Bytes ZERO = new Bytes(0);
    private static final String[] UNITS = {"", "Ki", "Mi", "Gi", "Ti"};

    public Bytes {
        if (value < 0) {
            throw new IllegalArgumentException("an amount of bytes cannot be negative: " + value);
        }
    }

    public static Bytes kibi(long count) {
        return new Bytes(Math.multiplyExact(count, 1L << 10));
    }

    public static Bytes mebi(long count) {
        return new Bytes(Math.multiplyExact(count, 1L << 20));
    }

    public static Bytes gibi(long count) {
        return new Bytes(Math.multiplyExact(count, 1L << 30));
    }

    public Bytes plus(Bytes other) {
        return new Bytes(Math.addExact(value, other.value));
    }

    /** The difference, or zero if {@code other} is larger. */
    public Bytes minus(Bytes other) {
        return new Bytes(Math.max(0, value - other.value));
    }

    public Bytes times(long factor) {
        return new Bytes(Math.multiplyExact(value, factor));
    }

    public boolean exceeds(Bytes other) {
        return value > other.value;
    }

    @Override
    public int compareTo(Bytes other) {
        return Long.compare(value, other.value);
    }

    /** The exact amount as a Kubernetes quantity, in the largest binary unit that divides it. */
    @Override
    public String toString() {
        long count = value;
        int unit = 0;
        while (count != 0 && count % 1024 == 0 && unit < UNITS.length - 1) {
            count /= 1024;
            unit++;
        }
        return count + UNITS[unit];
    }
}
