package io.hugepg.e2e.faults;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Outcome;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Deletes or edits what a cluster owns. */
final class ObjectFaults {
    private ObjectFaults() {}

    static Fault.Cure deletePod(Victim victim) {
        return untilGone(victim, "pod/" + victim.instance().podName());
    }

    static Fault.Cure deleteClaim(Victim victim) {
        return untilGone(victim, "pvc/" + victim.instance().name());
    }

    static Fault.Cure deleteLedger(Victim victim) {
        return untilRestored(victim, List.of(victim.object("configmap", "ledger")));
    }

    static Fault.Cure deleteSecret(Victim victim) {
        Fault.Cure restored = untilRestored(
                victim,
                List.of(victim.object(
                        "secret", victim.some(1, List.of("app", "ca", "tls")).get(0))));
        return () -> {
            restored.run();
            Clients.rereadSecrets(victim.sandbox());
        };
    }

    static Fault.Cure deleteObjects(Victim victim) {
        return untilRestored(
                victim,
                victim.some(
                        4,
                        List.of(
                                victim.object("service", "rw"),
                                victim.object("service", "ro"),
                                victim.object("role", "postgres"),
                                victim.object("rolebinding", "postgres"),
                                victim.object("pdb", "primary"),
                                victim.object("configmap", "patroni"),
                                victim.object("configmap", "config"),
                                victim.object("configmap", "leader"),
                                victim.object("configmap", "sync"),
                                victim.object("configmap", "failover"),
                                "statefulset/" + victim.instance().name())));
    }

    /** A JSON patch, and the field that shows whether it still stands. */
    private record Edit(String object, String pointer, Object value, String field) {
        Outcome apply(Sandbox sandbox) {
            String patch = Lab.client()
                    .getKubernetesSerialization()
                    .asJson(List.of(Map.of("op", "add", "path", pointer, "value", value)));
            return sandbox.kubectl("patch", object, "--type=json", "--patch", patch, "-o", "jsonpath={" + field + "}");
        }

        String read(Sandbox sandbox) {
            return sandbox.kubectl("get", object, "--ignore-not-found", "-o", "jsonpath={" + field + "}")
                    .ok();
        }
    }

    static Fault.Cure editObjects(Victim victim) {
        String set = "statefulset/" + victim.instance().name();
        String replica = "pod/"
                + new Victim(victim.cluster(), false, victim.round(), victim.random())
                        .instance()
                        .podName();
        Map<Edit, String> edited = new HashMap<>();
        victim.some(
                        4,
                        List.of(
                                new Edit(
                                        victim.object("service", "rw"),
                                        "/spec/selector/team",
                                        "other",
                                        ".spec.selector"),
                                new Edit(
                                        victim.object("role", "postgres"),
                                        "/rules/1/verbs",
                                        List.of("get"),
                                        ".rules[1].verbs"),
                                new Edit(
                                        victim.object("configmap", "config"),
                                        "/metadata/annotations/config",
                                        "{\"pause\":true,\"synchronous_mode\":\"quorum\",\"synchronous_mode_strict\":true}",
                                        ".metadata.annotations.config"),
                                new Edit(
                                        victim.object("configmap", "patroni"),
                                        "/data/instance.sh",
                                        "exit 1",
                                        ".data.instance\\.sh"),
                                new Edit(set, "/spec/replicas", 0, ".spec.replicas"),
                                new Edit(
                                        set,
                                        "/spec/template/spec/containers/0/image",
                                        "localhost/no-such-image",
                                        ".spec.template.spec.containers[0].image"),
                                new Edit(
                                        replica,
                                        "/metadata/labels/hugepg.io~1role",
                                        "edited",
                                        ".metadata.labels.hugepg\\.io/role")))
                .forEach(edit -> {
                    Outcome outcome = edit.apply(victim.sandbox());
                    // An instance may have been replaced or scaled away in the meantime.
                    if (!outcome.err().contains("NotFound")) {
                        edited.put(edit, outcome.ok());
                    }
                });
        return () -> edited.forEach((edit, value) -> Lab.await(edit + " to be undone")
                .until(() -> !edit.read(victim.sandbox()).equals(value)));
    }

    static Fault.Cure damageLedger(Victim victim) {
        String ledger = victim.object("configmap", "ledger");
        new Edit(ledger, "/data/ledger.json", "{", ".data")
                .apply(victim.sandbox())
                .ok();
        victim.awaitComplaint("Delete it to have it rebuilt");
        return () -> victim.sandbox().kubectl("delete", ledger, "--wait=false").ok();
    }

    static Fault.Cure deleteAccount(Victim victim) {
        String remedy = "kubectl delete pod ";
        victim.sandbox()
                .kubectl("delete", victim.object("serviceaccount", "postgres"), "--wait=false")
                .ok();
        victim.awaitComplaint(remedy);
        return () -> {
            String pods = victim.awaitComplaint(remedy).split(remedy, 2)[1].replaceFirst("[.].*| Meanwhile.*", "");
            victim.sandbox()
                    .kubectl(("delete --wait=false pod " + pods).split(" "))
                    .ok();
        };
    }

    static Fault.Cure untilGone(Victim victim, String object) {
        String uid = uid(victim, object);
        victim.sandbox()
                .kubectl("delete", object, "--wait=false", "--ignore-not-found")
                .ok();
        return () -> Lab.await(object + " to go")
                .atMost(Duration.ofMinutes(4))
                .until(() -> uid.isEmpty() || !uid(victim, object).equals(uid));
    }

    /** A StatefulSet may rightly stay away, if its instance was being scaled away. */
    static Fault.Cure untilRestored(Victim victim, List<String> objects) {
        objects.forEach(object -> victim.sandbox()
                .kubectl("delete", object, "--wait=false", "--ignore-not-found")
                .ok());
        return () -> objects.stream()
                .filter(object -> !object.startsWith("statefulset/"))
                .forEach(object -> Lab.await(object + " to be restored")
                        .until(() -> !uid(victim, object).isEmpty()));
    }

    private static String uid(Victim victim, String object) {
        return victim.sandbox()
                .kubectl("get", object, "--ignore-not-found", "-o", "jsonpath={.metadata.uid}")
                .ok();
    }
}
