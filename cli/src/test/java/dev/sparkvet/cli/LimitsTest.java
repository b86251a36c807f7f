package dev.sparkvet.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.sparkvet.fixtures.Fixture;
import dev.sparkvet.fixtures.JarMaker;
import dev.sparkvet.fixtures.Processes.Outcome;
import dev.sparkvet.fixtures.Spark;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A file past a limit is named with the cause, and generated code is below every limit. */
final class LimitsTest {
  private static final String BRACKETS = "(".repeat(100_000) + "1" + ")".repeat(100_000);
  private static final String CHAIN = " + b".repeat(1_000_000);
  private static final String POM =
      "<project><modelVersion>4.0.0</modelVersion><artifactId>a</artifactId>%s</project>";
  private static final String TASK =
      "{\"tasks\": [{\"spark_jar_task\": {\"main_class_name\": \"Job\"}}]}";
  private static final String BUNDLE =
      """
      bundle: {name: job}
      resources:
        jobs:
          job:
            tasks:
              - spark_jar_task: {main_class_name: '${var.a%d}'}
      variables:
        a0: x
      """;

  @TempDir Path folder;

  static Stream<Arguments> filesPastALimit() {
    return Stream.of(
        Arguments.of("Job.java", "above the limit of 16 MiB", 3, " ".repeat((16 << 20) + 1)),
        Arguments.of("Job.java", "10000 levels deep", 3, "class A { int a = " + BRACKETS + "; }"),
        Arguments.of("Job.scala", "10000 levels deep", 3, "object A { val a = " + BRACKETS + " }"),
        Arguments.of("Job.java", "10000 levels deep", 3, "class A { int a = b" + CHAIN + "; }"),
        Arguments.of("Job.scala", "10000 levels deep", 3, "object A { val a = b" + CHAIN + " }"),
        Arguments.of("build.sbt", "nested too deeply", 3, "val a = b" + CHAIN),
        Arguments.of("build.gradle", "nested too deeply", 3, "def a = b" + CHAIN),
        Arguments.of(
            "pom.xml",
            "nested too deeply",
            3,
            POM.formatted("<a>".repeat(20_000) + "</a>".repeat(20_000))),
        Arguments.of("build.gradle", "nested more than 64 deep", 3, "def a = " + BRACKETS),
        Arguments.of("build.gradle.kts", "nested too deeply", 3, "val a = " + BRACKETS),
        Arguments.of(
            "pom.xml",
            "more than the limit of 1000000 characters",
            3,
            POM.formatted(
                "<properties><p0>a</p0>"
                    + doubling("<p%2$d>${p%1$d}${p%1$d}</p%2$d>")
                    + "</properties>")),
        Arguments.of(
            "databricks.yml",
            "500000",
            3,
            "bundle: {name: spark_jar_task}\na0: &a0 [1]\n"
                + doubling("a%2$d: &a%2$d [*a%1$d, *a%1$d]")),
        Arguments.of("job.json", "limit of 2 MiB", 3, TASK + " ".repeat(2 << 20)),
        Arguments.of(
            "databricks.yml",
            "limit of 100 levels",
            3,
            BUNDLE.formatted(0) + "x: " + "[".repeat(5000)),
        Arguments.of(
            "databricks.yml",
            "references expand past the limit",
            3,
            BUNDLE.formatted(40) + doubling("  a%2$d: '${var.a%1$d}${var.a%1$d}'")),
        Arguments.of(
            "databricks.yml",
            "limit of 300 levels",
            3,
            BUNDLE.formatted(400) + lines(400, "  a%2$d: '${var.a%1$d}'")),
        Arguments.of(
            "build.sbt",
            "more than 2000000 steps",
            3,
            "def f0(a: String) = a\n"
                + lines(25, "def f%2$d(a: String) = f%1$d(f%1$d(a))")
                + "\nscalaVersion := f25(\"2.12.18\")"),
        Arguments.of("sparkvet.toml", "above the limit of 1 MiB", 2, " ".repeat((1 << 20) + 1)),
        Arguments.of(
            "sparkvet.toml",
            "nested too deeply",
            2,
            "exclude = " + "[".repeat(100_000) + "]".repeat(100_000)));
  }

  /** Forty lines, each of which defines a value as twice the one before. */
  private static String doubling(String line) {
    return lines(40, line);
  }

  private static String lines(int count, String line) {
    return IntStream.range(0, count).mapToObj(i -> line.formatted(i, i + 1)).collect(joining("\n"));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("filesPastALimit")
  void refuses(String file, String cause, int exitCode, String text) throws IOException {
    Outcome outcome =
        Cli.in(folder).file(file, text).file("Fine.java", SampleJobs.CLEAN).run("check");

    assertThat(outcome.err()).containsMatch(file + ":.*" + cause);
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
  }

  @ParameterizedTest
  @CsvSource({
    "check job.jar --baseline big.txt, big.txt, '', 16, 16 MiB, 2",
    "check job.jar --runtime-jars big.txt, big.txt, guava-14.0.1.jar, 16, 16 MiB, 2",
    "check job.jar --runtime-jars big.snapshot, big.snapshot, sparkvet-runtime, 512, 512 MiB, 2",
    "bundle job.jar conf -o out.jar, conf/reference.conf, '', 16, 16 MiB, 3",
    "submit big.jar --target spark-3.5 --dry-run, big.jar, '', 5120, 5 GiB, 2"
  })
  void refusesALargeArgument(
      String command, String file, String start, long mebibytes, String limit, int exitCode)
      throws IOException {
    JarMaker.withMain(CompiledJobs.MAIN)
        .add(CompiledJobs.clean())
        .writeTo(folder.resolve("job.jar"));
    Cli cli = Cli.in(folder).file(file, start);
    try (RandomAccessFile sparse = new RandomAccessFile(folder.resolve(file).toFile(), "rw")) {
      sparse.setLength((mebibytes << 20) + 1);
    }

    Outcome outcome = cli.run(command.split(" "));

    assertThat(outcome.err()).containsMatch(Path.of(file).getFileName() + ".*limit of " + limit);
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
  }

  @ParameterizedTest
  @CsvSource({
    "Job.java, 'class Job { void f(org.apache.spark.sql.SparkSession s) { %s; } }'",
    "Job.scala, 'object Job { def f(s: org.apache.spark.sql.SparkSession) = %s }'"
  })
  void readsGeneratedSource(String file, String job) throws IOException {
    String text = "\"a\"" + " + \"a\"".repeat(2999);
    String chain =
        "s.sql(" + text + ")" + "\n.filter(\"a\")".repeat(500) + ".sparkSession().stop()";

    Outcome outcome =
        Cli.in(folder)
            .file(
                file,
                job.formatted(
                    file.endsWith("java") ? chain : chain.replace("Session()", "Session")))
            .run("check");

    assertThat(outcome.out()).contains("[shared-context-stopped]");
    assertThat(outcome.err()).contains("1 error in 1 file");
    assertThat(outcome.exitCode()).isEqualTo(1);
  }

  @Test
  void namesAJarInsideAJarAndLeavesItShut() throws IOException {
    Path inner =
        JarMaker.withMain("Job")
            .add(Fixture.of("Job.java", SampleJobs.EXITS).compile(Spark.V3_5))
            .writeTo(folder.resolve("inner.jar"));
    JarMaker.withMain(CompiledJobs.MAIN)
        .add(CompiledJobs.clean())
        .entry("lib/inner.jar", Files.readAllBytes(inner))
        .writeTo(folder.resolve("job.jar"));

    Outcome outcome = Cli.in(folder).run("check", "job.jar");

    assertThat(outcome.err())
        .contains("job.jar has inner JARs, which Spark does not load: lib/inner.jar");
    assertThat(outcome.exitCode()).isEqualTo(0);
  }

  @Test
  void aPomLoadsNoExternalEntity() throws IOException {
    String doctype =
        "<!DOCTYPE project [<!ENTITY other SYSTEM '%s'>]>"
            .formatted(folder.resolve("other.txt").toUri());

    Outcome outcome =
        Cli.in(folder)
            .file("other.txt", "contents")
            .file("pom.xml", doctype + POM.formatted("<name>&other;</name>"))
            .run("check");

    assertThat(outcome.err()).containsMatch("pom.xml:.*could not resolve entity named 'other'");
    assertThat(outcome.out() + outcome.err()).doesNotContain("contents");
    assertThat(outcome.exitCode()).isEqualTo(3);
  }

  @Test
  void readsGeneratedCodeAsBytecode() throws IOException {
    // In groups, since javac itself overflows its stack on one long chain.
    String text = ("(a[0]" + " + a[0]".repeat(99) + ") + ").repeat(30) + "\"\"";
    String filters = ("rows = rows" + ".filter(text)".repeat(100) + ";\n").repeat(5);
    String job =
        """
        import org.apache.spark.sql.*;
        public class Job {
          public static void main(String[] a) {
            String text = %s;
            Dataset<Row> rows = SparkSession.builder().getOrCreate().sql(text);
            %s
            rows.sparkSession().stop();
          }
        }
        """
            .formatted(text, filters);
    JarMaker.withMain("Job")
        .add(Fixture.of("Job.java", job).compile(Spark.V3_5))
        .writeTo(folder.resolve("job.jar"));

    Outcome outcome = Cli.in(folder).run("check", "job.jar");

    assertThat(outcome.out()).contains("[shared-context-stopped]");
    assertThat(outcome.err()).doesNotContain("incomplete");
    assertThat(outcome.exitCode()).isEqualTo(1);
  }
}
