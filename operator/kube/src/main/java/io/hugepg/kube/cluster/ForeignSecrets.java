package io.hugepg.kube.cluster;

import io.hugepg.core.status.Problem;
import io.hugepg.kube.Names;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Secrets that a spec names. */
final class ForeignSecrets {
    private ForeignSecrets() {}

    /** Returns the name, and reports a problem if the operator writes a Secret of that name. */
    static @Nullable String check(Names names, String field, @Nullable String secret, Consumer<Problem> problems) {
        if (Stream.of(names.caSecret(), names.tlsSecret(), names.backupSecret()).anyMatch(own -> own.equals(secret))) {
            problems.accept(new Problem(
                    field, "The operator writes the Secret " + secret + " itself. Give yours another name."));
        }
        return secret;
    }
}
