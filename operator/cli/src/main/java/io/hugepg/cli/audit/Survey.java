package io.hugepg.cli.audit;

import io.hugepg.core.audit.Audit;
import io.hugepg.core.audit.Declaration;
import io.hugepg.core.audit.Inspection;
import io.hugepg.core.audit.Postmaster;
import io.hugepg.core.audit.Product;
import io.hugepg.core.audit.Subject;
import io.hugepg.core.audit.Workload;
import io.hugepg.core.kernel.KernelVersion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Turns what was seen in each container into a report. */
final class Survey {
    private final Reader reader;
    private final Optional<KernelVersion> target;
    private final List<AuditReport.Instance> instances = new ArrayList<>();
    private final Map<String, Integer> judgedFromSpecs = new TreeMap<>();
    private final Map<String, Integer> unseen = new TreeMap<>();

    Survey(Reader reader, Optional<KernelVersion> target) {
        this.reader = reader;
        this.target = target;
    }

    void add(Candidate candidate, Inspector.Look look) {
        Workload workload = candidate.workload();
        if (look instanceof Inspector.Look.Seen seen) {
            Optional<Inspection> inspection = Optional.of(seen.inspection());
            for (Postmaster server : seen.inspection().servers()) {
                judge(candidate, Optional.of(server), inspection);
                if (server.segment().isEmpty()) {
                    judgedFromSpecs.merge("the process's memory map is closed to exec's user", 1, Integer::sum);
                }
            }
            // An operator's pod stays up while its Postgres fails to start.
            if (seen.inspection().servers().isEmpty() && workload.product() != Product.PLAIN) {
                judge(candidate, Optional.empty(), inspection);
                judgedFromSpecs.merge("Postgres is not running", 1, Integer::sum);
            }
        } else if (look instanceof Inspector.Look.Missed missed) {
            if (workload.declaresPostgres()) {
                judge(candidate, Optional.empty(), Optional.empty());
                judgedFromSpecs.merge(missed.why(), 1, Integer::sum);
            } else if (candidate.running()) {
                unseen.merge(missed.why(), 1, Integer::sum);
            }
        }
    }

    private void judge(Candidate candidate, Optional<Postmaster> server, Optional<Inspection> inspection) {
        Subject subject = new Subject(
                candidate.workload(),
                Declaration.read(candidate.workload(), reader.source(candidate.namespace())),
                server,
                reader.host(candidate.node()).with(inspection));
        instances.add(AuditReport.Instance.of(candidate, subject, Audit.of(subject, target)));
    }

    AuditReport report() {
        List<String> warnings = new ArrayList<>();
        judgedFromSpecs.forEach((why, count) -> warnings.add(
                "Judged " + count + " from specs (" + why + "), so page size and need are estimates, marked ~."));
        unseen.forEach((why, count) -> warnings.add("Did not look into " + count + " other "
                + (count == 1 ? "container" : "containers") + " (" + why + "), whose specs show no Postgres."));
        if (!reader.unreadable().isEmpty()) {
            warnings.add("Could not read " + String.join(", ", reader.unreadable())
                    + ". The right to get them makes the audit more exact.");
        }
        return new AuditReport(
                target.map(KernelVersion::toString).orElse(null),
                instances.stream()
                        .sorted(Comparator.comparing(AuditReport.Instance::namespace)
                                .thenComparing(AuditReport.Instance::pod))
                        .toList(),
                warnings);
    }
}
