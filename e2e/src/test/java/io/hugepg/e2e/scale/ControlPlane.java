package io.hugepg.e2e.scale;

import io.fabric8.kubernetes.client.Config;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Operator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** An etcd and an API server on this network namespace's loopback, with the chart installed. */
final class ControlPlane {
    static final String HOST = "127.0.0.1";
    static final int PORT = 6443;

    private final Path tools;
    private final Path folder;
    private final String token = UUID.randomUUID().toString();

    ControlPlane(Path tools, Path folder) {
        this.tools = tools;
        this.folder = folder;
    }

    /** The daemons end with the trial's process namespace. */
    Api start() throws IOException {
        Lab.host(
                        "openssl",
                        "req",
                        "-x509",
                        "-newkey",
                        "rsa:2048",
                        "-nodes",
                        "-subj",
                        "/CN=scale",
                        "-addext",
                        "subjectAltName=IP:" + HOST,
                        "-keyout",
                        folder.resolve("api.key").toString(),
                        "-out",
                        certificate().toString())
                .ok();
        Files.writeString(folder.resolve("tokens.csv"), token + ",admin,admin,system:masters\n");
        Files.writeString(folder.resolve("audit.yaml"), Texts.template("audit.yaml", Operator.USER));
        Path kubeconfig = Files.writeString(
                folder.resolve("kubeconfig"), Texts.template("kubeconfig.yaml", HOST, PORT, certificate(), token));
        daemon(
                "etcd",
                "1500MiB",
                "--data-dir=etcd --unsafe-no-fsync --quota-backend-bytes=8000000000 --logger=zap --log-level=error");
        Process server = daemon("kube-apiserver", "5GiB", """
                --etcd-servers=%s --secure-port=%d --advertise-address=10.244.0.1 --authorization-mode=RBAC
                --service-cluster-ip-range=10.96.0.0/16 --tls-cert-file=api.crt --tls-private-key-file=api.key
                --token-auth-file=tokens.csv --service-account-key-file=api.key --service-account-signing-key-file=api.key
                --service-account-issuer=https://kubernetes.default.svc
                --audit-policy-file=audit.yaml --audit-log-path=audit.log --audit-log-maxsize=10000
                """.formatted(Etcd.URL, PORT));
        Lab.await("the API server")
                .failFast("it exited", () -> !server.isAlive())
                .until(() -> Lab.host(
                                        tool("kubectl"),
                                        "--kubeconfig=" + kubeconfig,
                                        "--cache-dir=" + folder,
                                        "get",
                                        "--raw=/readyz")
                                .exit()
                        == 0);
        // Probing is slow by design. With the defaults, a large trial would take too long.
        Lab.host(
                        tool("helm"),
                        "--kubeconfig=" + kubeconfig,
                        "install",
                        Operator.RELEASE,
                        "helm/hugepg",
                        "--namespace",
                        Operator.NAMESPACE,
                        "--create-namespace",
                        "--set",
                        "registry=registry.example,probe.concurrency=32,probe.nodeSelector.karpenter\\.sh/nodepool=database")
                .ok();
        Api api = new Api(Config.fromKubeconfig(Files.readString(kubeconfig)));
        api.createAccount(Operator.NAMESPACE);
        return api;
    }

    Path certificate() {
        return folder.resolve("api.crt");
    }

    ApiRequests operatorRequests() {
        return new ApiRequests(folder.resolve("audit.log"));
    }

    private Process daemon(String program, String memory, String options) throws IOException {
        ProcessBuilder builder = new ProcessBuilder((tool(program) + " " + options).split("\\s+"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(program + ".log").toFile());
        // Memory is less scarce here than CPU time.
        builder.environment().putAll(Map.of("GOGC", "300", "GOMEMLIMIT", memory));
        return builder.start();
    }

    private String tool(String program) {
        return tools.resolve(program).toString();
    }
}
