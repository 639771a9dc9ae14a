package io.hugepg.e2e.support;

/** An application's pod. It has no API token, and knows only one Secret, whose keys are files in its directory. */
public record ClientPod(Sandbox sandbox, String name) {

    static ClientPod start(Sandbox sandbox, String secret) {
        return start(sandbox, secret, "client-of-" + secret, "");
    }

    /** On the given node, or on any if that is empty. */
    public static ClientPod start(Sandbox sandbox, String secret, String name, String node) {
        sandbox.apply("""
                apiVersion: v1
                kind: Pod
                metadata: {name: %s}
                spec:
                  nodeName: "%s"
                  automountServiceAccountToken: false
                  enableServiceLinks: false
                  terminationGracePeriodSeconds: 1
                  securityContext: {runAsNonRoot: true, runAsUser: 999, seccompProfile: {type: RuntimeDefault}}
                  containers:
                  - name: client
                    image: %s
                    command: [sleep, infinity]
                    workingDir: /secret
                    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                    volumeMounts: [{name: secret, mountPath: /secret}]
                  volumes: [{name: secret, secret: {secretName: %s}}]
                """.formatted(name, node, Lab.POSTGRES_IMAGE, secret));
        sandbox.kubectl("wait", "--for=condition=Ready", "pod/" + name, "--timeout=3m")
                .ok();
        return new ClientPod(sandbox, name);
    }

    /** Runs a bash script, such as {@code psql "$(<uri)" -c 'select 1'}. */
    public Outcome shell(String script) {
        return sandbox.kubectl("exec", name, "--", "bash", "-euo", "pipefail", "-c", script);
    }
}
