package io.virtdrift;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.virtdrift.support.Clocks;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.virtdrift");
    private static final String[] CORE = packages("reading rule sample detect report incident advice engine");

    @ParameterizedTest
    @CsvSource({
        "reading, reading",
        "support, reading",
        "rule, reading",
        "sample, reading",
        "control, support",
        "detect, reading sample",
        "report, rule reading sample detect",
        "incident, rule reading sample detect report",
        "advice, reading sample detect report support",
        "engine, rule reading sample detect report incident advice",
        "client, support sample",
        "source, reading sample support client",
        "state, reading detect report advice engine support",
        "backtest, rule reading sample detect report advice engine source state client support",
        "serve, rule reading sample detect report support",
        "settings, rule client support",
        "daemon, backtest rule control reading sample detect report advice engine source state serve client settings support"
    })
    void aPackageImportsOnlyTheStagesBeforeIt(String stage, String allowed) {
        classes()
                .that()
                .resideInAnyPackage(packages(stage))
                .should()
                .onlyDependOnClassesThat(JavaClass.Predicates.resideOutsideOfPackage("io.virtdrift..")
                        .or(JavaClass.Predicates.resideInAnyPackage(packages(stage + " " + allowed))))
                .check(PRODUCT);
    }

    @Test
    void theCoreHasNoInputOutputLoggingOrThreads() {
        noClasses()
                .that()
                .resideInAnyPackage(CORE)
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAnyPackage(
                                "java.io..",
                                "java.nio.file..",
                                "java.nio.channels..",
                                "java.net..",
                                "java.util.concurrent..",
                                "org.slf4j..")
                        .or(JavaClass.Predicates.belongToAnyOf(Thread.class))
                        .and(DescribedPredicate.not(
                                JavaClass.Predicates.belongToAnyOf(Path.class, URI.class, java.io.Serializable.class))))
                .check(PRODUCT);
    }

    @Test
    void timeAndChanceAreInputsToTheCore() {
        noClasses()
                .that()
                .resideInAnyPackage(CORE)
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .callConstructor(Random.class)
                .orShould()
                .callConstructor(SplittableRandom.class)
                .check(PRODUCT);
    }

    @Test
    void theCollectorsAreGivenTheirClock() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("source state"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Clocks.class)
                .check(PRODUCT);
    }

    @Test
    void onlyTheCollectorReachesLibvirt() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.virtdrift.source.live.libvirt")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.libvirt..")
                .check(PRODUCT);
    }

    @Test
    void noCallToLibvirtCanChangeAVm() {
        Stream<String> throughLibrary = PRODUCT.stream()
                .flatMap(type -> type.getMethodCallsFromSelf().stream())
                .filter(call -> call.getTarget()
                        .resolveMember()
                        .map(method -> method.getOwner().getPackageName().startsWith("org.libvirt"))
                        .orElse(false))
                .map(call -> call.getName());
        Stream<String> direct = PRODUCT.get("io.virtdrift.source.live.libvirt.NativeCalls").getMethods().stream()
                .map(JavaMethod::getName)
                .filter(name -> name.startsWith("vir"));
        assertThat(Stream.concat(throughLibrary, direct))
                .hasSizeGreaterThan(15)
                .allMatch(
                        name -> name.matches(
                                "get.*|list.*|.*[gG]et(?!Screenshot).*|.*Lookup.*|.*Stats(Flags)?|.*[fF]ree|close|.*EventLoop|.*Event(Der|R)egisterAny|setErrorCallback|virConnect(IsAlive|SetKeepAlive)"));
    }

    private static String[] packages(String names) {
        return Stream.of(names.split(" "))
                .map(name -> "io.virtdrift." + name + "..")
                .toArray(String[]::new);
    }
}
