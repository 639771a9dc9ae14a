package io.hugepg.core.label;

/**
 * A rule that the operator adds to a pod's required node affinity.
 *
 * @param cause completes "2 nodes ..." and "1 node ...", so it has no verb that agrees in number: "outside
 *     spec.kernel.maxVersion 6.18"
 * @param fix one sentence, with its full stop
 */
public record NodeRule(LabelRule match, String cause, String fix) {}
