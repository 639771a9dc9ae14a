package io.hugepg.core;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class PurityTest {
    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.hugepg.core");

    @Test
    void dependsOnNothingThatDoesInputOrOutput() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.hugepg.core..",
                        "java.lang",
                        "java.lang.invoke",
                        "java.lang.runtime",
                        "java.math",
                        "java.nio.charset",
                        "java.security",
                        "java.time..",
                        "java.util",
                        "java.util.function",
                        "java.util.regex",
                        "java.util.stream",
                        "org.apache.commons.statistics.distribution",
                        "com.cronutils..",
                        "org.jspecify..",
                        "")
                .check(CORE);
    }

    @Test
    void readsNoClockNoEnvironmentAndNoRandomNumbers() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(System|Runtime|Thread|ProcessBuilder|Clock|Date|Random|SecureRandom|UUID)")
                .orShould()
                .callMethodWhere(target(nameMatching("random")))
                .orShould()
                .callMethodWhere(target(nameMatching("now"))
                        .and(target(com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner(
                                nameMatching("java\\.time\\..*")))))
                .check(CORE);
    }

    @Test
    void keepsNoState() {
        fields().that().areStatic().should().beFinal().check(CORE);
    }
}
