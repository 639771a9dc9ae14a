package io.hugepg.core.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PreemptionTest {
    /** Kernels booted under QEMU, each with the mode that it really ran in. */
    static List<JsonNode> bootedKernels() throws IOException {
        try (InputStream rows = PreemptionTest.class.getResourceAsStream("/kernels.jsonl")) {
            return new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(rows)
                    .readAll();
        }
    }

    private static KernelEvidence evidence(String banner, String commandLine, String config) {
        return new KernelEvidence(
                banner, List.of(commandLine.split(" ")), config.isEmpty() ? Set.of() : Set.of(config.split(" ")));
    }

    private static KernelVersion version(String release) {
        return KernelVersion.parse(release).orElseThrow();
    }

    @ParameterizedTest
    @MethodSource("bootedKernels")
    void findsTheModeOfEveryBootedKernel(JsonNode row) {
        Preemption found = Preemption.infer(
                version(row.get("release").asText()),
                "amd64",
                evidence(row.get("version").asText(), row.get("cmdline").asText(), ""));
        assertThat(found.mode().map(String::valueOf))
                .contains(row.get("preemption").asText());
    }

    @ParameterizedTest
    @MethodSource("bootedKernels")
    void onlyTheSharedMemorySettingGivesPostgresTransparentHugePages(JsonNode row) {
        TransparentHugePages thp = TransparentHugePages.read(
                row.get("thpEnabled").asText(), row.get("thpShmem").asText(), "");
        assertThat(thp.appliesToSharedMemory())
                .isEqualTo(row.get("cmdline").asText().contains("transparent_hugepage_shmem=always"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            6.1  | amd64 | SMP PREEMPT_DYNAMIC | ''                         | ''                           | voluntary | likely
            6.1  | amd64 | SMP PREEMPT_DYNAMIC | preempt=none preempt=bogus | ''                           | none      | certain
            6.1  | amd64 | SMP PREEMPT_DYNAMIC | preempt="full"             | ''                           | full      | certain
            6.1  | amd64 | SMP PREEMPT_DYNAMIC | preempt=Full               | PREEMPT_NONE                 | none      | certain
            6.1  | amd64 | SMP PREEMPT_DYNAMIC | preempt=full preempt=lazy  | ''                           | full      | likely
            6.14 | amd64 | SMP PREEMPT_DYNAMIC | ''                         | ''                           | unknown   | unknown
            6.14 | amd64 | SMP PREEMPT_DYNAMIC | preempt=lazy               | ''                           | lazy      | certain
            6.14 | arm64 | SMP PREEMPT_DYNAMIC | preempt=lazy               | ''                           | unknown   | unknown
            7.0  | arm64 | SMP PREEMPT_DYNAMIC | ''                         | ''                           | lazy      | likely
            7.0  | amd64 | SMP PREEMPT_DYNAMIC | preempt=none               | ''                           | lazy      | likely
            7.0  | amd64 | SMP PREEMPT_DYNAMIC | ''                         | PREEMPT                      | full      | certain
            7.3  | amd64 | SMP PREEMPT_DYNAMIC | preempt=none               | PREEMPT ARCH_HAS_PREEMPT_LAZY | unknown  | unknown
            5.15 | amd64 | SMP                 | preempt=full               | ''                           | voluntary | likely
            5.15 | amd64 | SMP                 | preempt=full               | PREEMPT_NONE                 | none      | certain
            5.15 | amd64 | SMP PREEMPT         | preempt=none               | ''                           | none      | likely
            6.1  | arm64 | SMP PREEMPT         | preempt=none               | ''                           | full      | certain
            7.0  | arm64 | SMP PREEMPT         | ''                         | ''                           | lazy      | likely
            4.18 | amd64 | SMP PREEMPT RT      | ''                         | ''                           | rt        | certain
            """)
    void isCertainOnlyWhenTheEvidenceLeavesOneMode(
            String release, String arch, String banner, String line, String config, String mode, String certainty) {
        Preemption found = Preemption.infer(version(release), arch, evidence(banner, line, config));
        assertThat(found.mode().map(String::valueOf).orElse("unknown")).isEqualTo(mode);
        assertThat(found.certainty()).hasToString(certainty);
    }

    @ParameterizedTest
    @CsvSource({
        "6.12, '', '', absent",
        "7.0, '', '', unknown",
        "7.0, '', PREEMPT, absent",
        "7.0, '', RSEQ_SLICE_EXTENSION, enabled",
        "7.0, rseq_slice_ext=on, RSEQ_SLICE_EXTENSION, enabled",
        "7.0, rseq-slice-ext=off, RSEQ_SLICE_EXTENSION, disabled"
    })
    void knowsTheSliceExtensionOnlyFromTheConfig(String release, String line, String config, String expected) {
        assertThat(SliceExtension.infer(version(release), evidence("SMP", line, config)))
                .hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "[advise], '', false",
        "[within_size], '', true",
        "[force], [inherit], true",
        "[never], [always], true",
        "[always], [never], false",
        "[deny], [always], false"
    })
    void theSettingForOneSizeOverridesAllButDeny(String shmem, String atPmdSize, boolean applies) {
        assertThat(TransparentHugePages.read("[always]", shmem, atPmdSize).appliesToSharedMemory())
                .isEqualTo(applies);
    }
}
