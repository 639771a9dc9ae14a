package io.hugepg.kube.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fabric8.kubernetes.api.model.Quantity;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({
        "cpu, 2, 2000, 2",
        "cpu, 0.5, 500, 500m",
        "limits.cpu, 1500m, 1500, 1500m",
        "cpu, 100u, 1, 1m",
        "cpu, 1000, 1000000, 1k",
        "memory, 0, 0, 0",
        "memory, 1.5Gi, 1610612736, 1536Mi",
        "memory, 1G, 1000000000, 1G",
        "memory, 12e6, 12000000, 12M",
        "memory, 1E, 1000000000000000000, 976562500000000Ki",
        "memory, 1500m, 2, 2",
        "memory, 7Ei, 8070450532247928832, 7Ei",
        "hugepages-2Mi, 2048Mi, 2147483648, 2Gi",
        "pods, 110, 110, 110"
    })
    void readsAnAmountAndWritesItCanonically(String resource, String text, long amount, String canonical) {
        assertThat(Quantities.amount(resource, new Quantity(text))).isEqualTo(amount);
        assertThat(Quantities.of(resource, amount)).hasToString(canonical);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "lots", "-1", "16GB", "1.2.3", "8Ei", "1e999", "1e999999999", "1e-999999999"})
    void refusesNonsenseAndNamesTheResource(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Quantities.amount("memory", new Quantity(text, "")))
                .withMessageStartingWith("memory is");
    }

    @Property(seed = "1", tries = 2000)
    void anyTextIsRefusedOrComesBackAsTheSameAmount(@ForAll("texts") String text, @ForAll boolean millis) {
        String resource = millis ? "cpu" : "memory";
        long amount;
        try {
            amount = Quantities.amount(resource, new Quantity(text, ""));
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageStartingWith(resource + " is");
            return;
        }
        assertThat(Quantities.amount(resource, Quantities.of(resource, amount)))
                .isEqualTo(amount)
                .isNotNegative();
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "0",
                        "1",
                        "1024",
                        "999999999",
                        "9223372036854775807",
                        ".",
                        "-",
                        "+",
                        "e",
                        "E",
                        " ",
                        "n",
                        "m",
                        "k",
                        "Gi",
                        "Ei",
                        "٣")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }

    @Test
    void refusesAnEndlessNumberWithoutRepeatingIt() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Quantities.amount("cpu", new Quantity("9".repeat(1_000_000), "")))
                .withMessage("cpu is longer than 64 characters");
    }
}
