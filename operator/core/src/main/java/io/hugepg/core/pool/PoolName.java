package io.hugepg.core.pool;

import java.util.regex.Pattern;

/** What each platform takes as a pool's name. No rule admits anything that YAML, TOML or a shell would need escaped. */
enum PoolName {
    GKE_POOL(
            "[a-z]([-a-z0-9]{0,38}[a-z0-9])?",
            "at most 40 lower-case letters, digits and hyphens, starting with a letter"),
    NODE_GROUP("[A-Za-z0-9]([-A-Za-z0-9]{0,61}[A-Za-z0-9])?", "at most 63 letters, digits and hyphens"),
    OBJECT("(?=.{1,63}$)[a-z0-9]+((-+|\\.)[a-z0-9]+)*", "at most 63 lower-case letters, digits, hyphens and dots"),
    LABEL("[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?", "at most 63 letters, digits, hyphens, underscores and dots");

    private final String pattern;
    private final String rule;

    PoolName(String pattern, String rule) {
        this.pattern = pattern;
        this.rule = rule;
    }

    static void check(Platform platform, String name) {
        PoolName kind = switch (platform) {
            case GKE -> GKE_POOL;
            case EKSCTL -> NODE_GROUP;
            case KARPENTER, OPENSHIFT -> OBJECT;
            case HUGEPAGEPOOL, BOTTLEROCKET, TALOS, SYSCTL, BOOT -> LABEL;
        };
        if (!Pattern.matches(kind.pattern, name)) {
            throw new IllegalArgumentException(
                    "\"%s\" cannot name a pool on this platform. Use %s, with a letter or digit at each end."
                            .formatted(name, kind.rule));
        }
    }
}
