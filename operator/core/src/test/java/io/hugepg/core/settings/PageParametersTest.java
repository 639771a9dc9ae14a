package io.hugepg.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.core.status.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageParametersTest {
    private final List<Problem> problems = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            huge_pages     | on             | Required  | Auto
            Huge-Pages     | true           | Required  | Auto
            huge_pages     | off            | Disabled  | Auto
            huge_pages     | try            | Required  | Auto
            huge_pages     | TRY            | Preferred | Auto
            huge_pages     | 'try' # or off | Disabled  | Auto
            huge_page_size | 0              | Required  | Auto
            huge_page_size | 0              | Required  | 1Gi
            huge_page_size | 2048           | Required  | 2Mi
            huge_page_size | 1GB            | Preferred | 1024Mi
            """)
    void oneThatAgreesIsDropped(String name, String value, String policy, String size) {
        assertThat(PageParameters.remove(Map.of(name, value, "jit", "off"), policy, size, problems::add))
                .isEqualTo(Map.of("jit", "off"));
        assertThat(problems).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            huge_pages     | off   | Required  | Auto | is off, but spec.hugePages.policy is Required
            huge_pages     | off   | Preferred | Auto | set the policy to Disabled
            huge_pages     | on    | Preferred | Auto | set the policy to Required
            huge_pages     | on    | Disabled  | Auto | is on, but spec.hugePages.policy is Disabled
            huge_pages     | maybe | Required  | Auto | not on, off or try
            huge_page_size | 2MB   | Required  | 1Gi  | is 2MB, but spec.hugePages.size is 1Gi
            huge_page_size | 2MB   | Required  | Auto | set that size to 2Mi
            huge_page_size | 3MB   | Required  | 2Mi  | not a huge page size
            huge_page_size | -1    | Required  | Auto | not a huge page size
            """)
    void oneThatDisagreesIsRefused(String name, String value, String policy, String size, String words) {
        assertThat(PageParameters.remove(Map.of(name, value), policy, size, problems::add))
                .isEmpty();
        assertThat(problems).singleElement().asString().contains(Parameters.field(name), words);
    }
}
