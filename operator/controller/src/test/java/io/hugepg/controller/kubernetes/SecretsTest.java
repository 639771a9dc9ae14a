package io.hugepg.controller.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SecretsTest {
    /** A ledger names Secrets, and whoever may edit a namespace can edit its ledgers. */
    @Test
    void aNameThatWouldChangeTheUrlIsNeverLookedUp() {
        List<String> asked = new ArrayList<>();
        Secrets secrets = new Secrets(
                StoredSecrets.NAMES,
                name -> {
                    asked.add(name);
                    return Optional.empty();
                },
                secret -> secret);

        List.of("../../other/secrets/shop-app", "..", "a?watch=true", "%2e%2e", "shop-app")
                .forEach(secrets::values);

        assertThat(asked).containsExactly("shop-app");
    }
}
