package io.hugepg.e2e.pooler;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.ClientPod;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.SteadyWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Runs {@link JdbcClient} inside the lab's network, with the driver that the operator was built with. */
record JdbcWriter(Process process, ClientPod pod) implements AutoCloseable {
    static JdbcWriter start(ClientPod pod) throws IOException {
        Process process = new ProcessBuilder(
                        "bash",
                        "-c",
                        "exec e2e/lab run \"$0\" -Xmx64m -cp e2e/target/test-classes:$(echo operator/controller/target/quarkus-app/lib/main/org.postgresql.*) "
                                + JdbcClient.class.getName(),
                        System.getProperty("java.home") + "/bin/java")
                .directory(Lab.ROOT.toFile())
                .redirectErrorStream(true)
                .start();
        JdbcWriter writer = new JdbcWriter(process, pod);
        writer.say(pod.shell("cat pooler-jdbc-uri").ok());
        Lab.await("JDBC to write")
                .until(
                        () -> pod.shell(
                                        "psql \"$(<pooler-uri)\" -XAtc \"select count(*) > 9 from numbered where writer = 'jdbc'\"")
                                .ok(),
                        "t"::equals);
        return writer;
    }

    void finish() throws IOException, InterruptedException {
        if (process.isAlive()) {
            say("stop");
        }
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        assertThat(process.waitFor()).as(output).isZero();
        SteadyWriter.assertEachRowOnce(pod, "jdbc", Long.parseLong(output));
    }

    private void say(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
