package io.hugepg.cli.audit;

import io.hugepg.core.audit.AuditFinding;
import io.hugepg.core.audit.AuditResult;
import io.hugepg.core.audit.Change;
import io.hugepg.core.audit.Subject;
import io.hugepg.core.kernel.Exposure;
import io.hugepg.core.kernel.KernelVersion;
import io.hugepg.core.memory.HugePages;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result, in the shape of its JSON, which is public interface.
 *
 * @param warnings what the audit could not see
 */
record AuditReport(@Nullable String targetKernel, List<Instance> instances, List<String> warnings) {
    record Pages(String size, long pages) {
        static Pages of(HugePages pages) {
            return new Pages(pages.size().toString(), pages.count());
        }
    }

    record Exposed(String state, String message) {}

    /** {@code evidence} is {@code process} if the memory map was read, else {@code spec}. */
    record Instance(
            String namespace,
            String pod,
            String container,
            String node,
            String product,
            String cluster,
            @Nullable Integer postgresVersion,
            @Nullable String kernelVersion,
            String evidence,
            String pageSize,
            List<Pages> requested,
            Pages needed,
            List<Pages> idle,
            Exposed exposure,
            String verdict,
            List<AuditFinding> findings,
            List<Change> changes,
            List<String> notes) {
        static final String PROCESS = "process";

        static Instance of(Candidate candidate, Subject subject, AuditResult assessment) {
            Exposure exposure = assessment.exposure();
            return new Instance(
                    candidate.namespace(),
                    candidate.pod(),
                    candidate.workload().container(),
                    candidate.node(),
                    candidate.workload().product().toString(),
                    candidate.workload().cluster(),
                    subject.major().orElse(null),
                    subject.host().kernel().map(KernelVersion::toString).orElse(null),
                    subject.segment().isPresent() ? PROCESS : "spec",
                    assessment.pageSize().toString(),
                    candidate.workload().requested().stream().map(Pages::of).toList(),
                    Pages.of(assessment.needed()),
                    assessment.idle().stream().map(Pages::of).toList(),
                    new Exposed(
                            exposure instanceof Exposure.Safe
                                    ? "safe"
                                    : exposure instanceof Exposure.Exposed ? "exposed" : "unknown",
                            exposure.explanation()),
                    assessment.findings().stream()
                            .map(finding -> finding.kind().name())
                            .findFirst()
                            .orElse("OK"),
                    assessment.findings(),
                    assessment.changes(),
                    assessment.notes());
        }
    }

    long needingChange() {
        return instances.stream()
                .filter(instance -> !instance.findings().isEmpty())
                .count();
    }
}
