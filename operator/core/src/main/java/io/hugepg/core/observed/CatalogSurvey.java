package io.hugepg.core.observed;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the catalogs of all the primary's databases held at one time.
 *
 * @param collations the versions of libc and ICU that the indexes were held against
 * @param indexes those that were built under other versions, each with its database
 * @param extensions those that any database has installed
 * @param failure the SQLSTATE that cut the survey short
 */
public record CatalogSurvey(
        Instant time,
        Map<String, String> collations,
        List<String> indexes,
        Set<String> extensions,
        Optional<String> failure) {}
