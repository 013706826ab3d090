package dev.snowtag.it.project;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.snowtag.it.harness.Built;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Packages depend one way. Maven sees to that between modules. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(
              Stream.of(
                      "tags", "sql-text", "tagging", "agent", "emulator", "core", "cli", "demo-app")
                  .map(module -> Built.ROOT.resolve(module + "/target/classes"))
                  .toList());

  @Test
  void packagesHaveNoCycles() {
    slices()
        .matching("dev.snowtag.(**)")
        .should()
        .beFreeOfCycles()
        // Snowpark's API, which core keeps, has these two point back at Session and Row.
        .ignoreDependency(
            resideInAnyPackage("..core.udtf", "..core.sproc"), resideInAnyPackage("..core"))
        .check(CLASSES);
  }

  @Test
  void whatTheAgentSharesNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAnyPackage("dev.snowtag.tags..", "dev.snowtag.sqltext..", "dev.snowtag.tagging..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.snowtag..", "java..", "javax.sql", "org.jspecify..")
        .check(CLASSES);
  }

  @Test
  void coreKnowsNothingOfTheEmulatorAndTheCliOnlyItsApi() {
    noClasses()
        .that()
        .resideInAPackage("dev.snowtag.core..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.snowtag.emulator..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAnyPackage("dev.snowtag.cli..", "com.example..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "dev.snowtag.emulator.*..",
                    "..core.internal..",
                    "..tagging..",
                    "..internal.context")
                // The replay of limits is by the agent's own rules.
                .and(resideOutsideOfPackage("..tagging.limits")))
        .check(CLASSES);
  }

  @Test
  void theLegacyJobKnowsNothingOfSnowtag() {
    noClasses()
        .that()
        .resideInAPackage("com.example.orders")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.snowtag..")
        .check(CLASSES);
  }
}
