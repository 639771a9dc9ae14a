package io.hugepg.controller.pki;

import java.security.SecureRandom;
import java.util.HexFormat;

/** The passwords that the operator makes. */
public final class Passwords {
    private static final int BYTES = 24;
    private static final SecureRandom RANDOM = new SecureRandom();

    private Passwords() {}

    public static String generate() {
        byte[] bytes = new byte[BYTES];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    static boolean generated(String text) {
        return text.matches("[0-9a-f]{" + 2 * BYTES + "}");
    }
}
