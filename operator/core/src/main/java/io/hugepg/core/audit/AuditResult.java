package io.hugepg.core.audit;

import io.hugepg.core.kernel.Exposure;
import io.hugepg.core.memory.HugePages;
import io.hugepg.core.memory.PageSize;
import java.util.List;

/**
 * The judgement of one Postgres.
 *
 * @param pageSize as it is mapped, or else as the specs imply
 * @param needed the pages that hold its segment: of the size in use, else requested, else configured
 * @param idle the requested pages that it does not map
 * @param findings the gravest first
 * @param notes what the judgement rests on, and what must happen outside the product
 */
public record AuditResult(
        PageSize pageSize,
        HugePages needed,
        List<HugePages> idle,
        Exposure exposure,
        List<AuditFinding> findings,
        List<Change> changes,
        List<String> notes) {}
