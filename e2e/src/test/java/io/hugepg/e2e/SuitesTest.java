package io.hugepg.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code e2e/test all} leaves no lab test out. Its runner is tried on a checkout whose lab and Maven are stand-ins. */
class SuitesTest {
    private static final String CHECKOUT = """
        mkdir -p "$1"/{e2e/src,bin}
        cp e2e/test "$1/e2e"
        cd "$1"
        git init -q && git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m empty
        printf '@Tag("%s")\\n' one two zulu >e2e/src/AnyIT.java
        echo '#!/bin/sh' | tee e2e/lab >bin/mvn
        echo 'suite=$(echo "$*" | sed "s/.*-Dlab=//"); echo $suite >>ran; [ ! -e broken-$suite ]' >>bin/mvn
        chmod +x e2e/lab bin/mvn
        """;

    @Test
    void everyLabClassBelongsToASuite() throws IOException {
        try (Stream<Path> files = Files.walk(Lab.ROOT.resolve("e2e/src"))) {
            assertThat(files.filter(file -> file.toString().endsWith("IT.java")))
                    .isNotEmpty()
                    .allMatch(file -> Lab.read(file.toString()).contains("\n@Tag("));
        }
    }

    @Test
    void allCarriesOnAfterAFailureAndResumesWithWhatDidNotPass(@TempDir Path root) throws IOException {
        Lab.host("bash", "-ec", CHECKOUT, "checkout", root.toString()).ok();
        Path broken = Files.createFile(root.resolve("broken-two"));

        assertThat(run(root, "all").refusal()).containsPattern("one +passed .*\ntwo +FAILED .*\nzulu +passed ");
        Files.delete(broken);
        assertThat(run(root, "all --resume").ok()).containsPattern("one +passed .*\ntwo +passed .*\nzulu +passed ");

        assertThat(Files.readAllLines(root.resolve("ran"))).containsExactly("one", "two", "zulu", "two");
    }

    private static Outcome run(Path root, String arguments) {
        return Lab.host("bash", "-c", "PATH=$1/bin:$PATH $1/e2e/test " + arguments, "run", root.toString());
    }
}
