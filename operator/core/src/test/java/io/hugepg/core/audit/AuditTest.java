package io.hugepg.core.audit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTest {
    private static final String PAGES = "hugepages-2Mi";
    private static final String CONTAINER = "spec.template.spec.containers[name=db].";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # request | mapped | page   | huge_pages | pool | findings
              160     | 144    | 2048kB | try        | 768  | []
              400     | 144    | 2048kB | on         | 768  | [IdlePages]
              0       | 144    | 2048kB | try        | 768  | [Unrequested]
              128     | 143    | 4kB    | try        | 768  | [FellBack]
              160     | 143    | 4kB    | try        | 768  | [FellBack]
              160     | 143    | 4kB    | off        | 768  | [PagesOff]
              0       | 143    | 4kB    | try        | 768  | [NoRequest]
              0       | 143    | 4kB    | on         | 768  | [CannotStart]
              0       | 143    | 4kB    | false      | 768  | []
              0       | 143    | 4kB    | try        | 0    | []
            """)
    void judgesARunningPostgres(long request, long mapped, String page, String mode, long pool, String findings) {
        Case postgres = new Case().node("6.12", pool).limit(PAGES, request).maps(mapped, page, "huge_pages = " + mode);

        assertThat(postgres.findings()).hasToString(findings);
        assertThat(postgres.changes().isEmpty()).isEqualTo(postgres.findings().isEmpty());
    }

    @Test
    void countsPagesNeededAndIdle() {
        AuditResult assessment =
                new Case().limit(PAGES, 160).maps(144, "2048kB").assess();

        assertThat(assessment.needed()).hasToString("72 × 2Mi");
        assertThat(assessment.idle()).hasToString("[8 × 2Mi]");
    }

    @Test
    void namesThePageSizeWhereTheNodesDefaultIsAnother() {
        Case postgres =
                new Case().fact("default-size 1048576 kB").limit(PAGES, 160).maps(143, "4kB");

        assertThat(postgres.assess().findings().get(0).message()).contains("asks for 1Gi pages");
        assertThat(postgres.changes())
                .containsExactly(
                        "add " + CONTAINER + "args --huge_pages=on", "add " + CONTAINER + "args --huge_page_size=2MB");
    }

    @Test
    void turnsHugePagesOffWhereThePoolIsTooSmallToUse() {
        assertThat(new Case().node("6.12", 10).maps(143, "4kB").changes())
                .containsExactly("add " + CONTAINER + "args --huge_pages=off");
    }

    @Test
    void warnsOfSettingsThatTheNextRestartCannotMap() {
        Case postgres = new Case().limit(PAGES, 160).maps(144, "2048kB", "huge_pages = on", "shared_buffers = 8GB");

        assertThat(postgres.findings()).containsExactly(AuditFinding.Kind.Outgrown);
        assertThat(postgres.assess().notes()).anyMatch(note -> note.contains("The node offers 768 × 2Mi"));
    }

    @Test
    void countsHugePagesTowardTheMemoryLimitOnlyWhereTheNodeDoes() {
        Case postgres = new Case().limit(PAGES, 1100).limit("memory", 512).maps(1080, "2048kB", "huge_pages = on");
        assertThat(postgres.findings()).isEmpty();

        postgres.fact("cgroup rw,memory_hugetlb_accounting");
        assertThat(postgres.findings()).containsExactly(AuditFinding.Kind.MemoryLimit);
        assertThat(postgres.changes()).containsExactly("set " + CONTAINER + "resources.limits.memory 1612Mi");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7.0  | 4kB    | sysfs                      | Exposed
            7.0  | 4kB    | cmdline preempt=none       | Exposed
            7.3  | 4kB    | cmdline preempt=none       | Unknown
            7.0  | 4kB    | thp-shmem [always] never   | Safe
            7.0  | 2048kB | sysfs                      | Safe
            6.12 | 4kB    | sysfs                      | Safe
            """)
    void judgesExposureOnATargetKernel(String target, String page, String fact, String exposure) {
        AuditResult assessment = new Case().fact(fact).maps(144, page).assess(target);

        assertThat(assessment.exposure().getClass().getSimpleName()).isEqualTo(exposure);
        assertThat(assessment.findings().stream().anyMatch(finding -> finding.kind() == AuditFinding.Kind.Exposed))
                .isEqualTo(!exposure.equals("Safe"));
    }

    @Test
    void raisesOnlyTheMemoryLimitThatASegmentOnBasePagesExceeds() {
        Case postgres = new Case().node("6.12", 0).limit("memory", 256).maps(1077, "4kB");

        assertThat(postgres.changes()).containsExactly("set " + CONTAINER + "resources.limits.memory 1333Mi");
    }

    @Test
    void asksOnlyALargeDatabaseToChangeForTodaysKernel() {
        assertThat(new Case().node("7.0", 0).maps(143, "4kB").findings()).isEmpty();

        Case large = new Case().node("7.0", 0).maps(33576, "4kB", "shared_buffers = 32GB");
        assertThat(large.findings()).containsExactly(AuditFinding.Kind.Exposed);
        assertThat(large.changes()).contains("set " + CONTAINER + "resources.limits.hugepages-2Mi 33580Mi");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1024 | -c shared_buffers=1GB                  | 4Ki | [FellBack]
            1024 | -c shared_buffers=1GB --huge-pages=on  | 4Ki | [CannotStart]
            1080 | -B 131072                              | 2Mi | []
            1400 | -c shared_buffers=1GB                  | 2Mi | [IdlePages]
            1400 | -c shared_buffers=$(BUFFERS)           | 2Mi | []
            1400 | -c shared_buffers=1Gi                  | 2Mi | [BadSetting]
            """)
    void judgesFromTheSpecAlone(long request, String arguments, String pageSize, String findings) {
        Case postgres = new Case().limit(PAGES, request).container("db", "postgres:17", arguments.split(" "));

        assertThat(postgres.assess().pageSize()).hasToString(pageSize);
        assertThat(postgres.findings()).hasToString(findings);
    }

    @Test
    void saysWhatAnEstimateLeavesOut() {
        Case postgres = new Case().container("db", "postgres:17", "-c", "shared_preload_libraries=citus");

        assertThat(postgres.assess().notes())
                .anyMatch(note -> note.contains("citus"))
                .anyMatch(note -> note.contains("assume defaults"));
    }

    @Test
    void explainsAContainerThatDiedOfABusError() {
        assertThat(new Case().diedOfBusError().findings())
                .containsExactly(AuditFinding.Kind.BusError, AuditFinding.Kind.NoRequest);
    }
}
