package dev.sparkvet.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sparkvet.cli.report.Format;
import dev.sparkvet.fixtures.Processes.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

final class CheckCommandTest {
  private static final String COLOUR = "\u001b[";

  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void writeJobs() throws IOException {
    cli =
        Cli.in(folder)
            .file("clean/Job.java", SampleJobs.CLEAN)
            .file("exits/Job.java", SampleJobs.EXITS)
            .file("broken/Broken.java", SampleJobs.BROKEN);
  }

  @ParameterizedTest
  @CsvSource({
    "0, clean",
    "1, exits",
    "0, exits --fail-on never",
    "0, exits --target spark-3.5",
    "1, exits --target spark-3.5 --fail-on warning",
    "0, exits --ignore jvm-exit",
    "0, exits --select shutdown-hook",
    "1, 'exits --select shutdown-hook,jvm-exit'",
    "3, clean broken",
    "3, exits broken --fail-on never",
    "1, exits broken",
    "2, missing",
    "2, clean --select jvm-exi",
    "2, clean --target dbr-1",
    "2, clean --access-mode serverless",
    "2, clean --config missing.toml",
    "2, clean --config a.toml --no-config",
  })
  void exitsAsTheContractSays(int exitCode, String arguments) {
    Outcome outcome = cli.run(("check " + arguments).split(" "));

    assertWithMessage(outcome.err()).that(outcome.exitCode()).isEqualTo(exitCode);
    assertThat(outcome.err()).doesNotContain("crashed");
  }

  @Test
  void findingsGoToStandardOutputAndTheSummaryToStandardError() {
    Outcome outcome = Cli.in(folder.resolve("exits")).run("check", "-t", "dbr-15.4");

    assertThat(outcome.out()).containsMatch("^Job.java:3:\\d+: error: .* \\[jvm-exit]\n");
    assertThat(outcome.out()).contains(" 3 |     System.exit(args.length);\n");
    assertThat(outcome.err()).contains("target: dbr-15.4 (from --target)\n");
    assertThat(outcome.err()).contains("1 error in 1 file\n");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void anUnreadInputIsInTheFileAndOnStandardErrorEvenWhenQuiet(Format format) throws IOException {
    Outcome outcome = cli.run("check", "broken", "-q", "--format=" + format, "--output=a/report");

    assertThat(outcome.err()).matches("broken/Broken.java:1:\\d+: error: could not be .*\n");
    assertThat(Files.readString(folder.resolve("a/report"))).contains("broken/Broken.java");
  }

  @Test
  void anOutputFileLeavesTextOnTheTerminalAndIsRewrittenByACleanRun() throws IOException {
    Outcome outcome = cli.run("check", "exits", "-f", "gitlab", "-o", "report.json");
    assertThat(outcome.out()).contains("= fix: ");
    assertThat(Files.readString(folder.resolve("report.json"))).contains("jvm-exit");

    cli.run("check", "clean", "-f", "gitlab", "-o", "report.json");
    assertThat(Files.readString(folder.resolve("report.json"))).isEqualTo("[]\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-", "/dev/stdout"})
  void standardOutputAsTheFileGetsTheFormatAlone(String name) {
    assertThat(cli.run("check", "exits", "-f", "json", "-o", name))
        .isEqualTo(cli.run("check", "exits", "-f", "json"));
  }

  @Test
  void neverWritesOverAnInput() throws IOException {
    Outcome outcome = cli.run("check", "exits/Job.java", "-o", "./exits/Job.java");

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(Files.readString(folder.resolve("exits/Job.java"))).isEqualTo(SampleJobs.EXITS);
  }

  @Test
  void anOutputThatCannotBeWrittenIsNamed() {
    Outcome outcome = cli.run("check", "clean", "-o", "exits");

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.err()).contains("sparkvet: error: cannot write exits: ");
  }

  @Test
  void sarifPathsCountFromTheRepositoryAndTheCategoryCanBeChosen() throws IOException {
    Files.createDirectory(folder.resolve(".git"));
    String log =
        Cli.in(folder.resolve("exits")).run("check", "-f=sarif", "--sarif-category=a").out();

    var run = new ObjectMapper().readTree(log).at("/runs/0");
    assertThat(run.get("results").findValuesAsText("uri")).containsExactly("exits/Job.java");
    assertThat(run.at("/automationDetails/id").asText()).isEqualTo("a/");
  }

  @Test
  void aFileNameMayStartWithAnAtSignOrADash() throws IOException {
    cli.file("@Job.java", SampleJobs.EXITS).file("Job.java", "--help").file("-J.java", "");

    assertThat(cli.run("check", "@Job.java", "--", "-J.java").out()).startsWith("@Job.java:3:");
  }

  @Test
  void colourFollowsTheOptionThenTheEnvironmentThenTheTerminal() {
    assertThat(cli.run("check", "exits").out()).doesNotContain(COLOUR);
    assertThat(Cli.in(folder).variable("FORCE_COLOR", "1").run("check").out()).contains(COLOUR);
    assertThat(cli.onTerminal().run("check", "exits").out()).contains(COLOUR);
    assertThat(cli.run("check", "exits", "--color=never").out()).doesNotContain(COLOUR);
    assertThat(cli.variable("NO_COLOR", "1").run("check", "exits").out()).doesNotContain(COLOUR);
    assertThat(cli.run("check", "exits", "--color=always").out()).contains(COLOUR);
  }

  @Test
  void theWarmUpJobIsReadWholeAndHasFindingsToReport() throws IOException {
    Path job = folder.resolve("warm-up");
    WarmUp.writeJob(job);
    Outcome outcome = Cli.in(job).run("check", ".", "job.jar", "-f", "concise");

    assertThat(outcome.err()).doesNotContain("could not be analysed");
    for (String input : List.of("Job.java", "Job.scala", "pom.xml", "build.sbt", "job.jar!")) {
      assertThat(outcome.out()).contains(input);
    }
  }

  @Test
  void neverWritesOverAnInputThroughALink() throws IOException {
    Path job = Files.writeString(folder.resolve("Linked.java"), SampleJobs.CLEAN);
    Files.createSymbolicLink(folder.resolve("report"), job);

    assertThat(Cli.in(folder).run("check", "Linked.java", "-o", "report").exitCode()).isEqualTo(2);
    assertThat(Files.readString(job)).isEqualTo(SampleJobs.CLEAN);
  }

  @Test
  void namesATargetOnceWhereverItWasChosen() throws IOException {
    Cli cli = Cli.in(folder);
    for (String module : List.of("a", "b")) {
      cli.file(module + "/Job.java", SampleJobs.CLEAN)
          .file(module + "/sparkvet.toml", "target = 'spark-3.5'");
    }

    assertThat(
            cli.run("check", "a", "b")
                .err()
                .lines()
                .filter(line -> line.startsWith("target:"))
                .toList())
        .containsExactly("target: spark-3.5 (from a/sparkvet.toml; b/sparkvet.toml)");
  }
}
