package io.hugepg.core.placement;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hugepg.core.label.NodeRule;
import io.hugepg.core.memory.Footprint;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoredFormTest {
    private final ObjectMapper json = new ObjectMapper();

    @Test
    void aFootprintIsWrittenInOneOrderAndReadBack() throws Exception {
        Footprint footprint = new Footprint(Map.of("memory", 2L, "cpu", 1L, "hugepages-2Mi", 3L), Map.of());
        String text = json.writeValueAsString(footprint);
        assertThat(text).isEqualTo("{\"requests\":{\"cpu\":1,\"hugepages-2Mi\":3,\"memory\":2},\"limits\":{}}");
        assertThat(json.readValue(text, Footprint.class)).isEqualTo(footprint);
    }

    @Test
    void constraintsAreReadBackWithTheirRules() throws Exception {
        PodTerm term = PodTerm.of("zone", Examples.OF_SHOP);
        Constraints constraints = Examples.among(List.of(term), List.of(term), new Spread(term, 1, 1, true, false))
                .withRules(List.of(new NodeRule(Examples.OF_SHOP, "cause", "Fix.")));
        assertThat(json.readValue(json.writeValueAsString(constraints), Constraints.class))
                .isEqualTo(constraints);
    }
}
