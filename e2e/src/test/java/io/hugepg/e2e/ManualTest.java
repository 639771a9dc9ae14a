package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.status.EventReason;
import io.hugepg.core.status.Occurrence;
import io.hugepg.core.status.Reason;
import io.hugepg.e2e.support.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual against the code and against itself. It needs no lab. */
class ManualTest {
    private static final Pattern FENCED = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)#?([^)\\s]*)\\)");

    @Test
    void troubleshootingExplainsExactlyTheReasonsThatThereAre() {
        Stream<String> explained = Lab.read("docs/troubleshooting.md")
                .lines()
                .filter(line -> line.startsWith("| `"))
                .flatMap(row -> matches("`(\\w+)`", row.split("\\|", -1)[1]));

        assertThat(explained.distinct())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.<EventReason>concat(Stream.of(Reason.values()), Stream.of(Occurrence.values()))
                                .map(EventReason::name)
                                .toList());
    }

    @Test
    void everyLinkResolves() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            for (MatchResult link : LINK.matcher(prose(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || !(link.group(2).isEmpty() || anchors(target).contains(link.group(2)))) {
                    broken.add(Lab.ROOT.relativize(page) + ": " + link.group());
                }
            }
        }

        assertThat(pages()).contains(Lab.ROOT.resolve("docs/README.md"), Lab.ROOT.resolve("CONTRIBUTING.md"));
        assertThat(broken).isEmpty();
    }

    @Test
    void theChecklistShowsTheManifestThatIsTested() {
        assertThat(Lab.read("docs/guides/production.md")).contains(Lab.read("docs/examples/production.yaml"));
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(Lab.ROOT);
                Stream<Path> docs = Files.walk(Lab.ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    private static List<String> anchors(Path page) {
        return matches("(?m)^#+ (.*)", prose(page))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^-\\w ]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) {
        return FENCED.matcher(Lab.read(page.toString())).replaceAll("");
    }

    private static Stream<String> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
    }
}
