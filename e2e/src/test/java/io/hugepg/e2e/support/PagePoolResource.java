package io.hugepg.e2e.support;

import io.hugepg.api.Condition;
import io.hugepg.api.HugePagePool;
import io.hugepg.api.HugePagePoolStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A HugePagePool. Every call reads the API afresh. */
public record PagePoolResource(String name) {
    public static final String AGENT_NAMESPACE = "hugepg-agent";

    /** Applies the example under this name, with this YAML merged into its spec. */
    public static PagePoolResource apply(String name, String changes) {
        String patch = "--patch=metadata: {name: " + name + "}\nspec:\n" + changes.indent(2);
        Lab.apply(Lab.kubectl(
                                "patch",
                                "--local",
                                "-f",
                                "docs/examples/page-pool.yaml",
                                "--type=merge",
                                patch,
                                "-o=yaml")
                        .ok())
                .ok();
        return new PagePoolResource(name);
    }

    /** Switches the agent on or off. It goes off only once all pools have given their pages back. */
    public static void agent(boolean enabled) {
        try {
            if (!enabled) {
                Lab.kubectl("delete", "hpp", "--all").ok();
                Lab.await("the pools to be forgotten")
                        .atMost(Duration.ofMinutes(6))
                        .until(() -> Operator.kubectl("get", "configmap/hugepg-pools")
                                        .exit()
                                != 0);
            }
        } finally {
            Operator.upgrade("--set=poolAgent.enabled=" + enabled);
            if (!enabled) {
                Lab.kubectl("wait", "namespace/" + AGENT_NAMESPACE, "--for=delete", "--timeout=2m")
                        .ok();
            }
        }
    }

    /** The 2Mi pages that the node's kubelet offers. */
    public static long advertised(String node) {
        return Lab.client()
                        .nodes()
                        .withName(node)
                        .require()
                        .getStatus()
                        .getAllocatable()
                        .get("hugepages-2Mi")
                        .getNumericalAmount()
                        .longValue()
                >> 21;
    }

    public PagePoolResource patch(String spec) {
        Lab.kubectl("patch", "hpp", name, "--type=merge", "--patch=spec:\n" + spec.indent(2))
                .ok();
        return this;
    }

    public void delete() {
        Lab.kubectl("delete", "hpp", name).ok();
    }

    public HugePagePoolStatus status() {
        return get().getStatus();
    }

    /** Waits until Ready has this reason for the current generation, and returns its message. */
    public String await(String reason) {
        return Lab.await("pool " + name + " to say " + reason)
                .atMost(Duration.ofMinutes(6))
                .until(
                        this::ready,
                        found -> found.filter(it -> it.reason().equals(reason)).isPresent())
                .orElseThrow()
                .message();
    }

    private Optional<Condition> ready() {
        HugePagePool pool = get();
        return Stream.ofNullable(pool.getStatus().conditions())
                .flatMap(List::stream)
                .filter(it -> it.type().equals("Ready")
                        && it.observedGeneration() == pool.getMetadata().getGeneration())
                .findFirst();
    }

    private HugePagePool get() {
        return Lab.client().resources(HugePagePool.class).withName(name).require();
    }
}
