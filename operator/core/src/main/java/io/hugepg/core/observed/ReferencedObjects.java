package io.hugepg.core.observed;

import io.hugepg.core.status.Problem;
import io.hugepg.core.text.Digest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The state of the other objects that a cluster depends on.
 *
 * @param storageClassExists false only if a rebuild is asked for, and the spec names a class that is not there
 * @param accountCreated when the instances' ServiceAccount was created
 * @param unusable the Secrets and claims that are missing or unusable
 * @param predecessor whether objects of a deleted cluster of this name still await garbage collection
 * @param secretDatabases by role, the database that its connection Secret names
 * @param annotations the resource's own
 * @param fixedClaims the claims that have a {@code growTo}, and whose class does not allow expansion
 * @param surveys the last survey for each set of collation versions that was asked about
 * @param upgradeChecks by the name of their {@code HelperJob}
 */
public record ReferencedObjects(
        boolean storageClassExists,
        Optional<Instant> accountCreated,
        List<Problem> unusable,
        boolean predecessor,
        Map<String, String> secretDatabases,
        Map<String, String> annotations,
        Set<String> fixedClaims,
        List<CatalogSurvey> surveys,
        Map<String, UpgradeCheck> upgradeChecks) {
    public static final ReferencedObjects SOUND = new ReferencedObjects(
            true, Optional.empty(), List.of(), false, Map.of(), Map.of(), Set.of(), List.of(), Map.of());

    /** A digest of an annotation's value; empty if it has none. */
    public String token(String annotation) {
        String value = annotations.getOrDefault(annotation, "").strip();
        return value.isEmpty() ? "" : Digest.of(annotation + value);
    }
}
