package io.hugepg.controller;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    /** The pattern starts above the module, so that its root package is a slice too. */
    @ParameterizedTest
    @ValueSource(strings = {"core", "kube", "controller"})
    void noTwoPackagesOfAModuleImportEachOther(String module) {
        slices().matching("io.hugepg.(**)")
                .should()
                .beFreeOfCycles()
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("io.hugepg." + module));
    }

    @Test
    void noTwoClassesOfTheRepositoryShareAName() throws IOException {
        List<String> names = new ArrayList<>();
        for (String module : List.of("../core", "../kube", "../controller", "../cli", "../../crds", "../../e2e")) {
            try (Stream<Path> files = Files.walk(Path.of(module, "src"))) {
                files.map(file -> file.getFileName().toString())
                        .filter(name -> name.endsWith(".java") && !name.equals("package-info.java"))
                        .forEach(names::add);
            }
        }

        assertThat(names).contains("Planner.java").doesNotHaveDuplicates();
    }
}
