package io.hugepg.kube.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hugepg.api.PostgresClusterSpec;
import io.hugepg.core.spec.ParsedSpec;
import io.hugepg.core.spec.RunAs;
import io.hugepg.core.status.Problem;
import io.hugepg.kube.Names;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpecReaderTest {
    private static final String DEFAULTS = """
            instances: 1
            durability: Synchronous
            storage: {size: 1Gi}
            hugePages: {policy: Required, size: Auto, addToMemoryLimit: true}
            """;

    @Test
    void parametersMeanTheSameQuotedOrNot() {
        assertThat(read("postgres: {parameters: {max_connections: 500, jit: false, random_page_cost: 1.1}}"))
                .isInstanceOf(ParsedSpec.Valid.class)
                .isEqualTo(
                        read("postgres: {parameters: {Max_Connections: '500', jit: 'off', random_page_cost: '1.1'}}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"50MB", "50mb", "50 MB", "50MiB", "50Mi/s", "50 MB/s", "52428800"})
    void aRateMeansTheSameHoweverItIsTyped(String rate) {
        assertThat(read("warming: {readRate: %s}".formatted(rate)))
                .isInstanceOf(ParsedSpec.Valid.class)
                .isEqualTo(read("warming: {readRate: 50Mi}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"50Mb/s", "fast", "-5Mi", "50"})
    void anUnclearRateIsRefused(String rate) {
        assertThat(read("warming: {readRate: %s}".formatted(rate)).toString())
                .contains("spec.warming.readRate", "100Mi");
    }

    @Test
    void pageParametersThatAgreeChangeNothing() {
        assertThat(read("postgres: {parameters: {huge_pages: on, huge_page_size: 0}}"))
                .isEqualTo(read(""));
    }

    @Test
    void emptyAdditionsAndTheUsualUserChangeNothing() {
        assertThat(
                        read(
                                "{pod: {env: [], sidecars: [], labels: {}, securityContext: {runAsUser: 999}}, metadata: {}, tls: {}, services: {}}"))
                .isEqualTo(read(""));
    }

    @Test
    void namesAndNetworksAreReadAsPeopleTypeThem() {
        assertThat(
                        read(
                                "{tls: {extraNames: [' DB.Example.com.', '2001:DB8::1']}, services: {rw: {type: LoadBalancer, loadBalancerSourceRanges: [192.0.2.7, ' ::/0']}}}"))
                .isInstanceOf(ParsedSpec.Valid.class)
                .isEqualTo(
                        read(
                                "{tls: {extraNames: [db.example.com, '2001:db8::1']}, services: {rw: {type: LoadBalancer, loadBalancerSourceRanges: [192.0.2.7/32, '::/0']}}}"));
    }

    @Test
    void emptySchedulingFieldsAreAbsentOnes() {
        assertThat(read("scheduling: {nodeSelector: {}, tolerations: [], affinity: {}, priorityClassName: ''}"))
                .isEqualTo(read(""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            storage: {size: 10GB}                                      | spec.storage.size
            storage: {size: 10}                                        | spec.storage.size
            resources: {limits: {memory: 512m}}                        | spec.resources.limits.memory
            resources: {limits: {cpu: -1}}                             | spec.resources.limits.cpu
            resources: {limits: {cpu: 1}, requests: {cpu: 2}}          | spec.resources.requests.cpu
            hugePages: {policy: Required, size: 3Mi, addToMemoryLimit: true}                   | spec.hugePages.size
            hugePages: {policy: Required, size: 4Ki, addToMemoryLimit: true}                   | spec.hugePages.size
            postgres: {parameters: {shared_preload_libraries: [a, b]}} | spec.postgres.parameters.shared_preload_libraries
            postgres: {parameters: {max_connections: 1.0e+999999999}}  | spec.postgres.parameters.max_connections
            postgres: {parameters: {huge_pages: off}}                  | spec.postgres.parameters.huge_pages
            tls: {secretName: shop-tls}                                | spec.tls.secretName
            roles: [{name: a, passwordSecret: b}]                      | spec.roles[0].login
            metadata: {labels: {hugepg.io/role: primary}}              | spec.metadata.labels.hugepg.io/role
            metadata: {labels: {team: a b}}                            | spec.metadata.labels.team
            metadata: {labels: {a/b/c: d}}                             | spec.metadata.labels.a/b/c
            metadata: {annotations: {leader: shop-2-0}}                | spec.metadata.annotations.leader
            pod: {annotations: {status: ok}}                           | spec.pod.annotations.status
            pod: {env: [{name: PGDATA, value: /x}]}                    | spec.pod.env
            pod: {env: [{name: A}, {name: A}]}                         | spec.pod.env
            pod: {volumes: [{name: data}]}                             | spec.pod.volumes
            pod: {volumeMounts: [{name: a, mountPath: /a}]}            | spec.pod.volumeMounts
            pod: {volumes: [{name: a}], volumeMounts: [{name: a, mountPath: /var/lib}]}        | spec.pod.volumeMounts
            pod: {volumes: [{name: a}], volumeMounts: [{name: a, mountPath: /etc/.//hugepg/}]} | spec.pod.volumeMounts
            pod: {sidecars: [{name: postgres, image: a}]}              | spec.pod.sidecars
            pod: {sidecars: [{name: a, image: a, ports: [{containerPort: 8008}]}]}             | spec.pod.sidecars
            pod: {sidecars: [{name: a, image: a, resources: {limits: {hugepages-2Mi: 2Mi}}}]}  | spec.pod.sidecars
            services: {rw: {loadBalancerSourceRanges: [10.0.0.0/8]}}   | spec.services.rw.loadBalancerSourceRanges
            services: {r: {type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.0/33]}}       | spec.services.r.loadBalancerSourceRanges
            tls: {extraNames: ['db.example.com:5432']}                 | spec.tls.extraNames
            tls: {extraNames: [db], secretName: own}                   | spec.tls.extraNames
            postgres: {ident: [hugepg me postgres]}                    | spec.postgres.ident[0]
            storage: {size: 2Gi, growTo: 1Gi}                          | spec.storage.growTo
            {walStorage: {size: 1Gi}, postgres: {parameters: {max_wal_size: 1GB}}}             | spec.walStorage.size
            databases: [{name: a, localeProvider: icu}]                | spec.databases[0].locale
            databases: [{name: a, locale: "C'; drop"}]                 | spec.databases[0].locale
            databases: [{name: a, initSql: [{key: b}]}]                | spec.databases[0].initSql
            databases: [{name: a, extensions: [pg_cron]}, {name: b, extensions: [pg_cron]}]    | spec.databases
            kernel: {minVersion: six}                                  | spec.kernel.minVersion
            """)
    void aProblemNamesItsField(String yaml, String field) {
        assertThat(read(yaml))
                .isInstanceOfSatisfying(
                        ParsedSpec.Invalid.class,
                        invalid -> assertThat(invalid.problems())
                                .extracting(Problem::field)
                                .containsExactly(field));
    }

    @Test
    void endlessSchedulingRulesAreRefused() {
        assertThat(read("scheduling: {tolerations: [" + "{key: a}, ".repeat(2000) + "]}")
                        .toString())
                .contains("spec.scheduling", "the limit is 16384");
    }

    private static ParsedSpec read(String yaml) {
        KubernetesSerialization serialization = new KubernetesSerialization();
        ObjectNode spec = serialization.unmarshal(DEFAULTS, ObjectNode.class);
        if (!yaml.isEmpty()) {
            // Text that begins with a brace would be read as JSON.
            spec.setAll(serialization.unmarshal("---\n" + yaml, ObjectNode.class));
        }
        return SpecReader.read(
                new Names("ns", "shop", "uid"),
                serialization.convertValue(spec, PostgresClusterSpec.class),
                "image",
                List.of(),
                RunAs.POSTGRES);
    }
}
