package io.hugepg.core.pool;

import io.hugepg.core.memory.HugePages;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Nodes on EC2, and what their autoscalers must be told to scale a pool from zero. */
final class Amazon {
    private static final String RULES = "/etc/tmpfiles.d/hugepages.conf";

    private Amazon() {}

    static String bottlerocket(Reservation reservation) {
        return """
                # Add this to the nodes' user data. It needs Bottlerocket 1.64 or later, and takes effect at boot.
                # For the Cluster Autoscaler to scale the pool from zero, tag its Auto Scaling group:
                %s
                %s
                """.formatted(
                        reservation.lines(pages -> "#   " + tag(pages) + "=" + pages.total()),
                        reservation.lines(pages -> "[settings.kernel.hugepages.static.\"%s\"]\ncount = \"%s\""
                                .formatted(pages.size(), pages.count())));
    }

    static String eksctl(Reservation reservation) {
        return """
                # Merge this into your ClusterConfig, with an instanceType, and run: eksctl create nodegroup -f FILE
                # The tags let the Cluster Autoscaler scale the group from zero.
                managedNodeGroups:
                  - name: "%s"
                    amiFamily: AmazonLinux2023
                    preBootstrapCommands:
                %s
                    propagateASGTags: true
                    tags:
                %s
                """.formatted(
                        reservation.pool(),
                        commands(reservation, "      - "),
                        reservation.lines(pages -> "      " + tag(pages) + ": " + pages.total()));
    }

    static String karpenter(Reservation reservation) {
        return """
                # First merge this into an AL2023 EC2NodeClass that only this NodePool uses. Karpenter then replaces its nodes.
                spec:
                  userData: |
                    #!/bin/bash
                %1$s
                ---
                # Then apply this, without which Karpenter starts no node for a pod that asks for huge pages.
                # It needs the chart value settings.featureGates.nodeOverlay=true.
                apiVersion: karpenter.sh/v1alpha1
                kind: NodeOverlay
                metadata:
                  name: %2$s-hugepages
                spec:
                  requirements:
                    - key: karpenter.sh/nodepool
                      operator: In
                      values: ["%2$s"]
                  capacity:
                %3$s
                """.formatted(
                        commands(reservation, "    "),
                        reservation.pool(),
                        reservation.lines(pages -> "    " + pages.size().resourceName() + ": " + pages.total()));
    }

    private static String tag(HugePages pages) {
        return "k8s.io/cluster-autoscaler/node-template/resources/"
                + pages.size().resourceName();
    }

    /** User data runs at the first boot only, so it leaves a rule that systemd applies at every later one. */
    private static String commands(Reservation reservation, String prefix) {
        Stream<String> rules = reservation.pages().stream()
                .map(pages -> "echo 'w /sys/%s - - - - %s' >> %s"
                        .formatted(Linux.counter(pages.size()), pages.count(), RULES));
        return Stream.concat(rules, Stream.of("systemd-tmpfiles --create " + RULES))
                .map(command -> prefix + command)
                .collect(Collectors.joining("\n"));
    }
}
