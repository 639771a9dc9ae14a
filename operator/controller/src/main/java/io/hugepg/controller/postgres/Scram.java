package io.hugepg.controller.postgres;

import io.hugepg.core.text.Digest;
import java.sql.SQLException;
import java.util.Base64;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.util.PasswordUtil;

/** Postgres's password verifiers. Only those are sent to it, never a password. */
final class Scram {
    private static final Pattern VERIFIER = Pattern.compile("SCRAM-SHA-256\\$(\\d{1,6}):([A-Za-z0-9+/=]+)\\$.*");
    /** SCRAM is slow by design, and each pass asks again. */
    private static final Set<String> VERIFIED = ConcurrentHashMap.newKeySet();

    private static final int MOST_REMEMBERED = 10_000;

    private Scram() {}

    static String verifier(String password) throws SQLException {
        return PasswordUtil.encodeScramSha256(password.toCharArray());
    }

    static boolean verifies(String verifier, String password) throws SQLException {
        String pair = Digest.of(verifier + password);
        if (VERIFIED.contains(pair)) {
            return true;
        }
        Matcher parts = VERIFIER.matcher(verifier);
        boolean verified = parts.matches()
                && verifier.equals(PasswordUtil.encodeScramSha256(
                        password.toCharArray(),
                        Integer.parseInt(parts.group(1)),
                        Base64.getDecoder().decode(parts.group(2))));
        if (VERIFIED.size() >= MOST_REMEMBERED) {
            VERIFIED.clear();
        }
        if (verified) {
            VERIFIED.add(pair);
        }
        return verified;
    }
}
