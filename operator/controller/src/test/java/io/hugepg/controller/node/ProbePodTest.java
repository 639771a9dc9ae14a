package io.hugepg.controller.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hugepg.core.node.ProbeReport;
import io.hugepg.kube.Scripts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbePodTest {
    private static Pod pod(String status) {
        return new KubernetesSerialization().unmarshal("apiVersion: v1\nkind: Pod\nstatus: " + status, Pod.class);
    }

    private static Pod container(String state) {
        return pod("{phase: Running, containerStatuses: [{name: sidecar, state: {running: {}}}, {name: probe, state: "
                + state + "}]}");
    }

    private static String cause(ProbePod.Outcome outcome) {
        return ((ProbePod.Failed) outcome).cause();
    }

    @Test
    void reportsThoughASidecarKeepsThePodRunning() {
        Pod pod = container("{terminated: {exitCode: 0, message: \"begin\\nversion Linux\\nsysfs\\nend\"}}");
        assertThat(ProbePod.outcome(pod, Duration.ZERO)).isInstanceOf(ProbePod.Reported.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {waiting: {reason: ErrImagePull, message: denied}} | ErrImagePull (denied)
            {terminated: {exitCode: 137, reason: OOMKilled}}   | 137, OOMKilled
            {terminated: {exitCode: 0}}                        | cut short
            """)
    void aFailureNamesItsCause(String state, String cause) {
        assertThat(cause(ProbePod.outcome(container(state), Duration.ZERO))).contains(cause);
    }

    @Test
    void aPodThatTheKubeletRefusesNamesTheReason() {
        assertThat(cause(ProbePod.outcome(pod("{phase: Failed, reason: OutOfpods}"), Duration.ZERO)))
                .contains("OutOfpods");
    }

    @Test
    void aSlowPodIsGivenUpOnOnlyAtTheTimeout() {
        Pod pod = container("{waiting: {reason: ContainerCreating}}");
        assertThat(ProbePod.outcome(pod, Duration.ofMinutes(2))).isInstanceOf(ProbePod.Running.class);
        assertThat(cause(ProbePod.outcome(pod, ProbePod.TIMEOUT))).contains("did not finish");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theScriptReportsThisKernelAndKeepsTheRestOfItsCommandLinePrivate(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("report");
        Process script =
                new ProcessBuilder("bash", "-c", Scripts.text("probe.sh"), "probe.sh", output.toString()).start();
        assertThat(script.waitFor()).isZero();

        ProbeReport report = ProbeReport.parse(Files.readString(output));
        assertThat(report.kernel().banner()).contains(System.getProperty("os.version"));
        assertThat(report.kernel().commandLine()).allMatch(word -> word.matches("--|\"?(preempt|rseq).*"));
    }
}
