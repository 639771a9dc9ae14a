package io.hugepg.e2e.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Lab;
import java.nio.file.Path;

/** The last released commit, built from the repository's own history. */
final class Release {
    static final String COMMIT = "ce4e1eb";

    private static final Path SOURCE = Lab.ROOT.resolve("e2e/target/release-" + COMMIT);

    private Release() {}

    /** Installs its operator and its chart in place of the present ones. */
    static void install() {
        assertThat(Lab.host("git", "cat-file", "-e", COMMIT + "^{commit}").exit())
                .withFailMessage(
                        "This clone lacks the released commit %s, which the upgrade suite builds. Run: git fetch --unshallow",
                        COMMIT)
                .isZero();
        // The lab holds one Postgres image, so the release must not build another in its place.
        String script = """
                [ -d "$2" ] || { mkdir -p "$2"; git archive "$1" | tar -x -C "$2"; }
                cp {.,"$2"}/operator/images/postgres/Dockerfile
                "$2"/e2e/lab install
                """;
        Lab.host("bash", "-ec", script, "install", COMMIT, SOURCE.toString()).ok();
    }

    /** Upgrades the chart and the operator to the working tree's. */
    static void upgrade() {
        Lab.run("install").ok();
    }
}
