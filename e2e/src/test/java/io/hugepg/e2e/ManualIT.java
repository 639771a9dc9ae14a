package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the docs tell people to type works. */
@Tag("ci")
class ManualIT {
    /** With another operator's CRD installed, kubectl may take the bare name for that one. */
    private static final Pattern AMBIGUOUS =
            Pattern.compile("kubectl\\b[^`|\\n]*[ ,]postgresclusters?\\b(?!\\.hugepg\\.io)", Pattern.CASE_INSENSITIVE);

    @RegisterExtension
    static final Sandbox sandbox = new Sandbox();

    @Test
    void everyExampleIsValidAsWrittenAndIsAppliedBySomeSuite() throws IOException {
        String suites = files("e2e/src/test/java").stream()
                .map(file -> Lab.read(file.toString()))
                .collect(Collectors.joining());

        sandbox.kubectl("apply", "--dry-run=server", "-f", "docs/examples/").ok();

        assertThat(files("docs/examples"))
                .isNotEmpty()
                .filteredOn(example -> !suites.contains(example.getFileName() + "\""))
                .as("examples that no suite applies")
                .isEmpty();
    }

    @Test
    void noPageOrScriptUsesTheKindsAmbiguousName() throws IOException {
        assertThat("kubectl get postgresclusters -A").containsPattern(AMBIGUOUS);

        assertThat(files("").stream().filter(ManualIT::isPageOrScript))
                .isNotEmpty()
                .filteredOn(file -> AMBIGUOUS.matcher(Lab.read(file.toString())).find())
                .as("files that should say hpg or postgresclusters.hugepg.io")
                .isEmpty();
    }

    private static boolean isPageOrScript(Path file) {
        String path = Lab.ROOT.relativize(file).toString();
        return !path.matches("(.*/)?(target|\\.git)/.*")
                && (path.matches(".*\\.(md|sh|txt)") || Files.isExecutable(file));
    }

    private static List<Path> files(String directory) throws IOException {
        try (Stream<Path> paths = Files.walk(Lab.ROOT.resolve(directory))) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
