package io.hugepg.e2e.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Follows {@code docs/guides/disaster.md}, word for word but for the first block, which holds the reader's own values. */
@Tag("backup")
class DisasterIT {
    @RegisterExtension
    final Sandbox lost = new Sandbox();

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void aPointInTimeIsRestoredToTheRowAfterTheNamespaceIsGone(@TempDir Path keys) throws IOException {
        Cluster source = Archives.awaitHealthy(
                lost.cluster("shop", "storage: {size: 1Gi}\nbackup: {repository: " + Store.repository(lost) + "}"));
        String path = source.status().backup().path();
        String stanza = source.status().backup().stanza();
        String time = source.sql("create table orders (id int);\n" + inserts(1, 41)
                + "set timezone = 'Asia/Kolkata'; select now();\n" + inserts(42, 60));
        Archives.flush(source);
        String namespace = lost.namespace();
        lost.close();
        Lab.kubectl("wait", "--for=delete", "namespace/" + namespace, "--timeout=2m")
                .ok();
        for (Map.Entry<String, String> key : Store.start().entrySet()) {
            Files.writeString(keys.resolve(key.getKey()), key.getValue());
        }
        List<String> blocks = new Guide("disaster.md").under("Restore from the repository");
        String values = "NAMESPACE=%s ENDPOINT=%s SOURCE=%s TIME='%s' KEYS=%s\n"
                .formatted(sandbox.namespace(), Store.ENDPOINT, path, time, keys);

        Guide.run(blocks.get(0) + values, blocks.subList(1, blocks.size()));

        Cluster restored = new Cluster(sandbox, "shop");
        assertThat(restored.instances())
                .hasSize(2)
                .allSatisfy(instance -> assertThat(instance.sql("select count(*), max(id) from orders"))
                        .isEqualTo("41|41"));
        assertThat(restored.status().backup().stanza()).isNotEqualTo(stanza);
    }

    private static String inserts(int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(id -> "insert into orders values (" + id + ");\n")
                .collect(Collectors.joining());
    }
}
