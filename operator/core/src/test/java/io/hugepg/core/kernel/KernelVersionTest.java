package io.hugepg.core.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelVersionTest {
    @ParameterizedTest
    @CsvSource({
        "6.1.0-59-cloud-amd64, 6, 1",
        "5.14.0-427.el9.x86_64, 5, 14",
        "6.6.56+, 6, 6",
        "7.0.0-rc1, 7, 0",
        "7.0-rc1, 7, 0",
        "6.12.117+deb13-cloud-amd64, 6, 12",
        "5.15.167.4-microsoft-standard-WSL2, 5, 15",
        "' V6.10 ', 6, 10"
    })
    void readsRealReleases(String release, int major, int minor) {
        assertThat(KernelVersion.parse(release)).contains(new KernelVersion(major, minor));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "6", "6.", "6.x", "6,1", "-6.1", ">=6.1", "6.1000", "99999999999.1", "latest"})
    void refusesWhatIsNoVersion(String text) {
        assertThat(KernelVersion.parse(text)).isEmpty();
    }
}
