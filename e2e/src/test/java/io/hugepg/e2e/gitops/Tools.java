package io.hugepg.e2e.gitops;

import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Outcome;
import java.util.List;

/** The programs that only this suite needs. */
final class Tools {
    /** Argo CD embeds Lua 5.1. */
    private static final String FOLDER = Lab.run(
                    "conda", "gitops", "lua=5.1", "actionlint", "kustomize", "check-jsonschema")
            .ok();

    private Tools() {}

    static Outcome run(String program, String... arguments) {
        return feed("", program, arguments);
    }

    static Outcome feed(String input, String program, String... arguments) {
        return Lab.feed(input, List.of("run", FOLDER + "/" + program), arguments);
    }
}
