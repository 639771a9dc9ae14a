package io.hugepg.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.memory.Bytes;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;

class SettingsPropertiesTest {
    @Property(seed = "1", tries = 2000)
    void anyValueIsRefusedOrReadsBackAsItself(@ForAll("names") String name, @ForAll("values") String value) {
        if (SettingsTest.problems(Map.of(name, value), 1).isEmpty()) {
            Settings once = SettingsTest.read(Map.of(name, value));
            assertThat(SettingsTest.read(once.parameters()).parameters()).isEqualTo(once.parameters());
        }
    }

    @Property(seed = "2", tries = 200)
    void aSizeKeepsItsAmount(@ForAll @LongRange(min = 128, max = 1L << 34) long kibibytes) {
        assertThat(SettingsTest.read(Map.of("shared_buffers", kibibytes + " Ki"))
                        .sharedBuffers())
                .isEqualTo(Bytes.kibi(kibibytes));
    }

    @Property(seed = "3", tries = 300)
    void aRenderedValueCanBePastedBack(@ForAll @Chars({'a', '\'', '\\', ' ', '$'}) @StringLength(max = 8) String text) {
        String quoted = ConfigFile.render(Map.of("a.b", text))
                .substring("a.b = ".length())
                .strip();

        assertThat(SettingsTest.read(Map.of("a.b", quoted)).parameters()).containsEntry("a.b", text);
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.of(
                "shared_buffers",
                "work_mem",
                "wal_keep_size",
                "track_activity_query_size",
                "max_connections",
                "statement_timeout",
                "random_page_cost",
                "jit",
                "shared_preload_libraries");
    }

    @Provide
    Arbitrary<String> values() {
        return Arbitraries.of(
                        "0",
                        "1",
                        "9",
                        "999999999",
                        ".",
                        "-",
                        "+",
                        "e",
                        " ",
                        ",",
                        "GB",
                        "ki",
                        "m",
                        "s",
                        "d",
                        "on",
                        "0x",
                        "#")
                .list()
                .ofMaxSize(5)
                .map(parts -> String.join("", parts));
    }
}
