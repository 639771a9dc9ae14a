package io.hugepg.cli.plan;

import io.hugepg.cli.command.Refusal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag for the version that an estimate is of, as a mixin. */
final class Major {
    private static final Pattern TAG = Pattern.compile(":(?:pg)?(1[7-9]|[2-9]\\d)(?:[-.][^:/]*)?(?:@.*)?$");

    @Option(
            names = "--postgres",
            paramLabel = "MAJOR",
            description = "The version to estimate for, 17 or 18. The default is that in spec.image's tag, else 17.")
    private @Nullable Integer given;

    int of(Optional<String> image) {
        int major = Optional.ofNullable(given)
                .or(() -> image.map(TAG::matcher).filter(Matcher::find).map(tag -> Integer.valueOf(tag.group(1))))
                .orElse(17);
        if (major != 17 && major != 18) {
            throw new Refusal("Estimates are known for PostgreSQL 17 and 18, not " + major
                    + ". Give --postgres, or run plan without --offline.");
        }
        return major;
    }
}
