package io.hugepg.cli.command;

import java.time.Duration;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads a time as kubectl does, such as {@code 1h30m}. */
public final class Timeout implements CommandLine.ITypeConverter<Duration> {
    private static final Pattern TERM = Pattern.compile("\\d{1,6}[hms]");

    @Override
    public Duration convert(String text) {
        if (text.isEmpty() || !TERM.matcher(text).replaceAll("").isEmpty()) {
            throw new CommandLine.TypeConversionException(
                    text + " is no time. Write it with a unit, as in 90s or 1h30m.");
        }
        return TERM.matcher(text)
                .results()
                .map(term -> Duration.parse("PT" + term.group()))
                .reduce(Duration.ZERO, Duration::plus);
    }
}
