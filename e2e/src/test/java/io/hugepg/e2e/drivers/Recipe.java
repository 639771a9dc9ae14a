package io.hugepg.e2e.drivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Lab;
import java.util.List;
import java.util.regex.Pattern;

/** A block under "Connecting" in a guide, and patterns for how its driver words each refusal. */
enum Recipe {
    PSQL("sh", "connect.sh", "sh -e", "certificate verify failed", "does not match host name"),
    PSYCOPG("python", "connect.py", "python3", "certificate verify failed", "does not match host name"),
    JDBC("java", "Connect.java", "java -cp '*'", "PKIX path", "could not be verified"),
    NODE_POSTGRES(
            "js",
            "connect.mjs",
            "node",
            "SELF_SIGNED_CERT_IN_CHAIN|UNABLE_TO_VERIFY_LEAF_SIGNATURE|CERT_SIGNATURE_FAILURE",
            "ERR_TLS_CERT_ALTNAME_INVALID"),
    PGX(
            "go",
            "connect.go",
            "GO111MODULE=off GOPATH=$PWD/gocode GOCACHE=$PWD/gocache CGO_ENABLED=0 go run",
            "signed by unknown authority",
            "certificate is valid for");

    final String language;
    final String file;
    final String interpreter;
    final String wrongAuthority;
    final String wrongName;

    Recipe(String language, String file, String interpreter, String wrongAuthority, String wrongName) {
        this.language = language;
        this.file = file;
        this.interpreter = interpreter;
        this.wrongAuthority = wrongAuthority;
        this.wrongName = wrongName;
    }

    String code() {
        return code("access.md");
    }

    String code(String guide) {
        List<String> blocks = Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(section(guide))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(blocks).as("the %s blocks under Connecting", language).hasSize(1);
        return blocks.get(0);
    }

    private static String section(String guide) {
        return Lab.read("docs/guides/" + guide).split("\n## Connecting\n", 2)[1].split("\n## ", 2)[0];
    }
}
