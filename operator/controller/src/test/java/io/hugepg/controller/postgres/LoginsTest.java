package io.hugepg.controller.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hugepg.controller.kubernetes.Secrets;
import io.hugepg.controller.kubernetes.StoredSecrets;
import io.hugepg.core.access.Role;
import io.hugepg.kube.NameClash;
import org.junit.jupiter.api.Test;

class LoginsTest {
    private final StoredSecrets secrets = new StoredSecrets();

    @Test
    void aGeneratedPasswordStaysAndAnEditedOneReachesTheUrisEscaped() {
        assertThat(write(null)).isEqualTo(Secrets.Change.CREATED);
        assertThat(write(null)).isEqualTo(Secrets.Change.NONE);
        secrets.put("odd", "password", "a b@/&\n");

        write(null);

        assertThat(secrets.get("odd", "uri"))
                .isEqualTo("postgresql://o%27b:a%20b%40%2F%26@shop-rw.ns.svc:5432/my%20db?sslmode=require");
    }

    @Test
    void theLastPasswordStandsWhileItsSecretIsGone() {
        secrets.put("given", "password", "first");
        write("given");
        secrets.stored.remove("given");

        write("given");

        assertThat(secrets.get("odd", "password")).isEqualTo("first");
    }

    @Test
    void anotherOwnersSecretIsNeverChanged() {
        secrets.put("odd", "password", "theirs");

        assertThatThrownBy(() -> write(null)).isInstanceOf(NameClash.class).hasMessageContaining("Secret odd");
    }

    private Secrets.Change write(String passwordSecret) {
        return new Logins(StoredSecrets.NAMES, secrets.read())
                .write("o'b", new Role.Login("odd", "my db", true, passwordSecret), "ca", false);
    }
}
