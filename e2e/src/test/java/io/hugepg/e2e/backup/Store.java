package io.hugepg.e2e.backup;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.util.Map;

/** The lab's S3 server. */
public final class Store {
    public static final String ENDPOINT = "10.77.0.1:8333";
    public static final String PASSPHRASE = "pass phrase #1 = 'é'";

    private Store() {}

    /** Starts the server if need be, and returns the values of a Secret that opens it. */
    public static Map<String, String> start() {
        String folder = Lab.run("start", "s3").ok();
        return Map.of(
                "AWS_ACCESS_KEY_ID",
                "lab\n",
                "AWS_SECRET_ACCESS_KEY",
                Lab.read(folder + "/secret-key"),
                "ca.crt",
                Lab.read(folder + "/ca.crt"),
                "passphrase",
                PASSPHRASE);
    }

    /** Creates the Secret {@code store}, and returns an encrypted repository under a path of the sandbox's own. */
    public static String repository(Sandbox sandbox) {
        sandbox.secret("store", start());
        return "{s3: {endpoint: 'https://%s/', bucket: backups, credentialsSecret: store, caSecret: store}, encryptionSecret: store, path: %s}"
                .formatted(ENDPOINT, sandbox.namespace());
    }
}
