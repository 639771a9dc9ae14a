package io.hugepg.core.placement;

import static io.hugepg.core.placement.Examples.GI;
import static io.hugepg.core.placement.Examples.SHOP;
import static io.hugepg.core.placement.Examples.db;
import static io.hugepg.core.placement.Examples.instances;
import static io.hugepg.core.placement.Examples.message;
import static io.hugepg.core.placement.Examples.outcome;
import static io.hugepg.core.placement.Examples.pages;
import static io.hugepg.core.placement.Examples.pinned;
import static io.hugepg.core.placement.Examples.requests;
import static io.hugepg.core.placement.Examples.shortage;
import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.label.LabelRule;
import io.hugepg.core.memory.Bytes;
import io.hugepg.core.memory.Footprint;
import io.hugepg.core.memory.PageSize;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdmissionTest {
    private static final Footprint ONE_CORE = requests("cpu", 1000);

    private static SiteBuilder roomy() {
        return db().node("a").pages(PageSize.MI_2, 100_000);
    }

    private static Limits range(String type, Map<String, Long> min, Map<String, Long> max, Footprint defaults) {
        return new Limits("range", type, min, max, defaults, Map.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"hugepages-2Mi", "requests.hugepages-2Mi"})
    void aQuotaOnPagesCountsInEitherSpellingAndNamesTheWholeNeed(String key) {
        SiteBuilder site = roomy().quota(Map.of(key, 2 * GI), Map.of(key, GI));
        assertThat(outcome(site, instances(1, pages(512)))).isEqualTo("a");
        assertThat(shortage(site, instances(3, pages(512))).pod()).isEqualTo("shop-2");
        assertThat(message(site, instances(3, pages(512))))
                .isEqualTo(
                        "ResourceQuota quota-1 is too small: " + key
                                + " would reach 4Gi of 2Gi allowed (2Gi short). Raise the quota, free some of it, or ask for less.");
    }

    @Test
    void aReplacedPodIsCreditedAtItsTurnEvenIfItIsPending() {
        SiteBuilder site = roomy().pod("shop-1", SHOP, ONE_CORE)
                .pending("shop-2", SHOP, ONE_CORE)
                .quota(Map.of("cpu", 2000L, "pods", 2L), Map.of("cpu", 2000L, "pods", 2L));
        Demand grow = pinned("shop-1", requests("cpu", 1500), "a");
        Demand shrink = pinned("shop-2", requests("cpu", 500), "a");
        assertThat(outcome(site, List.of(shrink, grow))).isEqualTo("a a");
        assertThat(outcome(site, List.of(grow, shrink))).isEqualTo("QuotaExceeded");
    }

    @Test
    void anExceededQuotaOnSomethingElseDoesNotMatter() {
        SiteBuilder site = roomy().quota(Map.of("hugepages-1Gi", 0L), Map.of("hugepages-1Gi", GI));
        assertThat(outcome(site, instances(1, pages(1)))).isEqualTo("a");
    }

    @ParameterizedTest
    @CsvSource({
        "NotTerminating, Exists, '', QuotaExceeded",
        "Terminating, Exists, '', a",
        "BestEffort, Exists, '', a",
        "NotBestEffort, Exists, '', QuotaExceeded",
        "CrossNamespacePodAffinity, Exists, '', a",
        "PriorityClass, In, high, QuotaExceeded",
        "PriorityClass, In, low, a",
        "PriorityClass, NotIn, low, QuotaExceeded",
        "PriorityClass, DoesNotExist, '', a"
    })
    void aQuotaAppliesWithinItsScope(String scope, LabelRule.Operator operator, String value, String expected) {
        SiteBuilder site = roomy().quota(Map.of("pods", 0L), Map.of(), new LabelRule(scope, operator, List.of(value)));
        Constraints high = new Constraints(
                Map.of(),
                List.of(),
                NodeSelector.ANY,
                List.of(),
                List.of(),
                List.of(),
                new Quota.Scope("high", false, false),
                List.of());
        assertThat(outcome(site, instances(1, ONE_CORE, high))).isEqualTo(expected);
    }

    @Test
    void aQuotaOnCpuLimitsNeedsOneFromThePodOrALimitRange() {
        SiteBuilder site = roomy().quota(Map.of("limits.cpu", 3000L), Map.of());
        assertThat(message(site, instances(1, ONE_CORE))).contains("requires every pod to set limits.cpu");
        site.limits(range("Container", Map.of(), Map.of(), new Footprint(Map.of(), Map.of("cpu", 2000L))));
        assertThat(outcome(site, instances(1, ONE_CORE))).isEqualTo("a");
        assertThat(message(site, instances(2, ONE_CORE))).contains("limits.cpu would reach 4 of 3");
        assertThat(message(site, instances(1, requests("cpu", 2500))))
                .contains("defaults the cpu limit to 2, below the pod's request of 2500m");
    }

    @Test
    void aDefaultRequestCountsOnTheNode() {
        SiteBuilder site = db().node("a").cpu(500).limits(range("Container", Map.of(), Map.of(), ONE_CORE));
        assertThat(outcome(site, instances(1, Footprint.NONE))).isEqualTo("InsufficientResources");
    }

    @Test
    void aLimitRangeBoundsThePod() {
        SiteBuilder site = roomy().limits(new Limits(
                "range",
                "Pod",
                Map.of("memory", GI),
                Map.of("memory", 4 * GI),
                Footprint.NONE,
                Map.of("memory", 2500L)));
        assertThat(outcome(site, memory(2, 4))).isEqualTo("a");
        assertThat(outcome(site, memory(2, 5))).isEqualTo("LimitRangeViolated");
        assertThat(message(site, memory(2, 5))).contains("allows at most 4Gi of memory, and the pod needs 5Gi");
        assertThat(message(site, memory(0, 1))).contains("requires at least 1Gi of memory");
        assertThat(message(site, memory(1, 3))).contains("at most 2.5 times the request");
        assertThat(message(site, instances(1, requests("memory", GI)))).contains("has no limit");
    }

    @ParameterizedTest
    @CsvSource({
        "requests.storage, QuotaExceeded",
        "persistentvolumeclaims, QuotaExceeded",
        "fast.storageclass.storage.k8s.io/requests.storage, QuotaExceeded",
        "slow.storageclass.storage.k8s.io/requests.storage, a"
    })
    void onlyANewClaimCountsTowardStorageQuota(String key, String expected) {
        SiteBuilder site = roomy().quota(Map.of(key, 0L), Map.of());
        assertThat(outcome(site, claim())).isEqualTo(expected);
        assertThat(outcome(site, instances(1, ONE_CORE))).isEqualTo("a");
    }

    @Test
    void aLimitRangeBoundsANewClaim() {
        SiteBuilder site =
                roomy().limits(range("PersistentVolumeClaim", Map.of(), Map.of("storage", GI), Footprint.NONE));
        assertThat(message(site, claim())).contains("at most 1Gi of storage, and the volume needs 2Gi");
        assertThat(outcome(site, instances(1, ONE_CORE))).isEqualTo("a");
    }

    private static List<Demand> claim() {
        return List.of(new Demand(
                "shop-1",
                SHOP,
                ONE_CORE,
                Constraints.NONE,
                NodeSelector.ANY,
                Optional.of(new NewClaim(Bytes.gibi(2), "fast"))));
    }

    private static List<Demand> memory(long request, long limit) {
        return instances(1, new Footprint(Map.of("memory", request * GI), Map.of("memory", limit * GI)));
    }
}
