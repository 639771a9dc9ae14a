package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Lab;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** A page of the manual whose commands a test runs. */
public record Guide(String page) {
    private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");

    /** The blocks of commands from this heading to the next of the second level. */
    public List<String> under(String heading) {
        String text = Lab.read("docs/guides/" + page);
        assertThat(text).contains("\n## " + heading + "\n");
        String section =
                text.substring(text.indexOf("\n## " + heading + "\n") + 1).split("\n## ", -1)[0];
        return BLOCK.matcher(section).results().map(block -> block.group(1)).toList();
    }

    /** Runs them inside the lab's network, after the reader's own values. */
    public static void run(String values, List<String> blocks) {
        Lab.host(
                        Duration.ofMinutes(6),
                        "e2e/lab",
                        "run",
                        "bash",
                        "-euo",
                        "pipefail",
                        "-c",
                        values + "\n" + String.join("", blocks))
                .ok();
    }
}
