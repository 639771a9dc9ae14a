package io.hugepg.core.spec;

import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Excerpt;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Checks the host names, addresses and networks of a spec, and gives each one spelling. */
public final class Addresses {
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final String IPV4 = OCTET + "(\\." + OCTET + "){3}";
    private static final String IPV6 =
            "(?:([0-9a-f]{1,4}:){7}[0-9a-f]{1,4}|(?!(.*[0-9a-f](:|$)){8})([0-9a-f]{1,4}(:[0-9a-f]{1,4}){0,6})?::([0-9a-f]{1,4}(:[0-9a-f]{1,4}){0,6})?)";
    private static final Pattern ADDRESS = Pattern.compile(IPV4 + "|" + IPV6);
    private static final Pattern NETWORK =
            Pattern.compile(IPV4 + "/(3[0-2]|[12]?\\d)|" + IPV6 + "/(12[0-8]|1[01]\\d|[1-9]?\\d)");
    private static final Pattern HOST = Pattern.compile("(\\*\\.)?([a-z0-9][-a-z0-9]{0,62}\\.)*[a-z][-a-z0-9]{0,62}");
    private static final int LONGEST = 253;

    private Addresses() {}

    /** A bare address is a network of one. */
    static String network(String field, String typed, Consumer<Problem> problems) {
        String text = Excerpt.line(typed, LONGEST).toLowerCase(Locale.ROOT);
        if (ADDRESS.matcher(text).matches()) {
            return text + (text.contains(":") ? "/128" : "/32");
        }
        if (!NETWORK.matcher(text).matches()) {
            problems.accept(new Problem(
                    field, "\"" + text + "\" is not a network. Write it as 192.0.2.0/24, one to an entry."));
        }
        return text;
    }

    /** The names for the certificate, which is the user's own if {@code supplied}. */
    public static List<String> extraNames(List<String> typed, boolean supplied, Consumer<Problem> problems) {
        String field = "spec.tls.extraNames";
        List<String> names = typed.stream()
                .map(name ->
                        Excerpt.line(name, LONGEST).toLowerCase(Locale.ROOT).replaceFirst("\\.$", ""))
                .distinct()
                .toList();
        names.stream()
                .filter(name ->
                        !HOST.matcher(name).matches() && !ADDRESS.matcher(name).matches())
                .forEach(
                        name -> problems.accept(
                                new Problem(
                                        field,
                                        "\"" + name
                                                + "\" is not a host name or an IP address. Write it as db.example.com, with no scheme or port.")));
        if (!names.isEmpty() && supplied) {
            problems.accept(
                    new Problem(
                            field,
                            "The operator cannot add names to the certificate in secretName. Have your issuer add them, and remove this field."));
        }
        return names;
    }
}
