package dev.sparkvet.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import dev.sparkvet.analyzer.config.Settings;
import dev.sparkvet.analyzer.io.DataFiles;
import dev.sparkvet.analyzer.io.Location;
import dev.sparkvet.analyzer.io.NearestName;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the borders between modules, and keeps each heavy library inside its own packages. */
final class ArchitectureTest {
  private static final String BASE = "dev.sparkvet.";
  private static JavaClasses product;

  @BeforeAll
  static void importProduct() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    product =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ours("analyzer rules sarif deploy cli"));
  }

  @ParameterizedTest
  @CsvSource({
    "com.github.javaparser.., analyzer.read.source.java..",
    "com.sun.source.. javax.tools.., analyzer.read.source.java..",
    "scala.., analyzer.read.source.scala.. analyzer.read.build.sbt.. deploy.relocation",
    "org.objectweb.asm.., analyzer.read.jvm.. analyzer.analysis.. deploy.relocation cli.distribution",
    "com.eed3si9n.., deploy.relocation",
    "org.apache.maven.., analyzer.read.build.maven.. analyzer.read.runtime..",
    "groovy.. org.codehaus.groovy.. org.apache.groovy.., analyzer.read.build.gradle..",
    "org.snakeyaml.., analyzer.read.jobspec..",
    "org.tomlj.., analyzer.config.. analyzer.read.build.gradle..",
    "com.typesafe.., analyzer.read.jvm.archive..",
    "io.airlift.. com.ning.., analyzer.read.runtime..",
    "com.databricks.., deploy.submit.databricks..",
    "com.contrastsecurity.., sarif..",
    "picocli.., cli..",
    "org.eclipse.lsp4j.., cli.server..",
  })
  void aLibraryStaysInItsPackages(String library, String homes) {
    noClasses()
        .that()
        .resideOutsideOfPackages(ours(homes))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(library.split(" "))
        .check(product);
  }

  @ParameterizedTest
  @CsvSource({
    "analyzer.., rules.. sarif.. deploy.. cli..",
    "rules.., sarif.. deploy.. cli..",
    "sarif.., rules.. deploy.. cli..",
    "deploy.., rules.. sarif.. cli..",
    "cli.., rules..",
  })
  void aModuleKnowsNothingOf(String module, String others) {
    noClasses()
        .that()
        .resideInAnyPackage(ours(module))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(ours(others))
        .check(product);
  }

  @Test
  void aLayerOfTheAnalyzerUsesOnlyThoseBelowIt() {
    List<String> above = new ArrayList<>(List.of("analyzer"));
    for (String name :
        "findings engine analysis project read rule config platform model io".split(" ")) {
      String layer = "analyzer." + name + "..";
      aModuleKnowsNothingOf(layer, String.join(" ", above));
      above.add(layer);
    }
    classes()
        .that()
        .resideInAPackage(BASE + "analyzer..")
        .should()
        .resideInAnyPackage(ours(String.join(" ", above)))
        .check(product);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching(BASE + "(**)").should().beFreeOfCycles().check(product);
  }

  @Test
  void frontEndsUseFourPackagesOfTheAnalyzer() {
    String[] api = ours("analyzer analyzer.rule analyzer.model.. analyzer.io");
    noClasses()
        .that()
        .resideInAnyPackage(ours("cli.. sarif.."))
        .should()
        .dependOnClassesThat(
            resideInAPackage(BASE + "analyzer..").and(not(resideInAnyPackage(api))))
        .check(product);
  }

  @Test
  void deployPrintsNothing() {
    noClasses()
        .that()
        .resideInAnyPackage(ours("deploy.."))
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .check(product);
  }

  @Test
  void noClassNameOccursTwice() {
    assertThat(
            product.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info"))
                .toList())
        .containsNoDuplicates();
  }

  @Test
  void rulesSeeOnlyFactsAndTargets() {
    noClasses()
        .that()
        .resideInAnyPackage(ours("rules.."))
        .should()
        .dependOnClassesThat(
            resideInAPackage(BASE + "analyzer..")
                .and(
                    not(
                        resideInAnyPackage(
                            ours("analyzer.model.. analyzer.rule analyzer.platform.."))))
                .and(
                    not(
                        belongToAnyOf(
                            Settings.class, Location.class, DataFiles.class, NearestName.class))))
        .orShould()
        .dependOnClassesThat(belongToAnyOf(Files.class))
        .check(product);
  }

  private static String[] ours(String packages) {
    return Stream.of(packages.split(" ")).map(name -> BASE + name).toArray(String[]::new);
  }
}
