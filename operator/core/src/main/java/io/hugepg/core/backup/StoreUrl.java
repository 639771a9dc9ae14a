package io.hugepg.core.backup;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A store's endpoint, typed as a host or pasted as a URL.
 *
 * @param authority the host, and the port unless it is the usual one
 */
record StoreUrl(boolean plain, String authority, List<String> folders) {
    private static final Pattern FORM =
            Pattern.compile("(?:(https?)://)?((?:[-a-z0-9._]+|\\[[0-9a-f:]+])(?::\\d{1,5})?)(/[-\\w./]*)?");

    /** No message repeats it, as a pasted URL may hold a key. */
    static Optional<StoreUrl> parse(String typed) {
        Matcher parts = FORM.matcher(typed.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        boolean plain = "http".equals(parts.group(1));
        return Optional.of(new StoreUrl(
                plain,
                parts.group(2).replaceFirst(plain ? ":80$" : ":443$", ""),
                Stream.of(Objects.toString(parts.group(3), "").split("/", -1))
                        .filter(folder -> !folder.isEmpty())
                        .toList()));
    }

    /** As pgBackRest takes it. */
    String endpoint(String host) {
        return (plain ? "http://" : "") + host;
    }
}
