package dev.sparkvet.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.sparkvet.analyzer.rule.Rule;
import dev.sparkvet.fixtures.Processes;
import dev.sparkvet.fixtures.Processes.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class MainTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "chek | unknown command `chek`; did you mean `check`?",
        "check --formt=json | unknown option `--formt`; did you mean `--format`?",
        "check --fail-on all | `all` is not one of error, warning, never",
        "explain jvm-exti | unknown rule `jvm-exti`; did you mean `jvm-exit`?",
        "rules more | unexpected argument `more`",
        "completion csh | `csh` is not one of bash, zsh",
      })
  void misuseIsExplained(String arguments, String message) {
    Outcome outcome = Cli.in(folder).run(arguments.split(" "));

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(message);
  }

  @Test
  void withoutACommandTheUsageIsAnError() {
    assertThat(Cli.in(folder).run()).isEqualTo(new Outcome(2, "", out("--help")));
  }

  @Test
  void everyCommandsHelpFitsEightyColumns() {
    Console console = console(OutputStream.nullOutputStream(), new StringWriter());
    for (String command : Commands.all(console).getSubcommands().keySet()) {
      String help = out(command, "--help");
      assertThat(help).contains("Usage: sparkvet " + command);
      assertThat(help).doesNotContainMatch(".{81}");
    }
  }

  @Test
  void printsTheVersion() {
    assertThat(out("--version")).matches("sparkvet \\d+\\.\\d+\\.\\d+\\S*\n");
  }

  @Test
  void listsAndExplainsEveryRule() {
    String list = out("rules");

    assertThat(list).containsMatch("\njvm-exit +error +warning +unsafe +\\S");
    for (Rule rule : Rule.all()) {
      String id = rule.info().id();
      assertThat(list).contains("\n" + id + " ");
      assertThat(out("explain", id)).startsWith(id + "\n");
    }
    assertThat(Cli.in(folder).onTerminal().run("rules", "--color=never").out())
        .doesNotContainMatch(".{81}");
  }

  @Test
  void listsTargets() {
    assertThat(out("targets"))
        .containsMatch("\ndbr-15.4 +3.5.0 +2.12 +8 +LTS .* 15.4.x-scala2.12\n");
  }

  @Test
  void bashCompletesARuleId() throws IOException {
    Files.writeString(folder.resolve("completion"), out("completion", "bash"));
    String script =
        ". ./completion; COMP_WORDS=(sparkvet explain jvm-e); COMP_CWORD=2;"
            + " COMP_LINE='sparkvet explain jvm-e'; _complete_sparkvet; echo \"${COMPREPLY[@]}\"";

    assertThat(shell("bash", script).out()).isEqualTo("jvm-exit\n");
  }

  @Test
  void aCrashExitsWithTwoAndShowsItsStackOnlyOnRequest() {
    OutputStream crashing =
        new OutputStream() {
          @Override
          public void write(int next) {
            throw new StackOverflowError();
          }
        };
    StringWriter err = new StringWriter();

    assertThat(Main.run(List.of("targets"), console(crashing, err))).isEqualTo(2);
    assertThat(err.toString()).contains("crashed: java.lang.StackOverflowError");
    assertThat(err.toString()).doesNotContain("\tat ");
    assertThat(Main.run(List.of("targets", "--verbose"), console(crashing, err))).isEqualTo(2);
    assertThat(err.toString()).contains("\tat dev.sparkvet.cli.TargetsCommand");
  }

  @Test
  void aClosedPipeKeepsTheVerdict() throws IOException {
    Files.writeString(folder.resolve("Job.java"), SampleJobs.EXITS);

    assertThat(shell("sh", "{ \"$@\" check -q; echo $? >&2; } | true"))
        .isEqualTo(new Outcome(0, "", "1\n"));
  }

  @ParameterizedTest
  @CsvSource({">/dev/full, to standard output", "--output /dev/full, /dev/full"})
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsAFailure(String destination, String name) throws IOException {
    Files.writeString(folder.resolve("Job.java"), SampleJobs.EXITS);
    Outcome outcome = shell("sh", "LC_ALL=C \"$@\" check -q " + destination);

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.err())
        .isEqualTo("sparkvet: error: cannot write " + name + ": No space left on device\n");
  }

  @Test
  void twoJvmsWriteTheSameSarif() throws IOException {
    WarmUp.writeJob(folder);
    String here = Cli.in(folder).run("check", ".", "job.jar", "--format=sarif").out();

    assertThat(here).contains("\"ruleId\": \"jvm-exit\"");
    assertThat(shell("sh", "\"$@\" check . job.jar --format=sarif").out()).isEqualTo(here);
  }

  private String out(String... arguments) {
    Outcome outcome = Cli.in(folder).run(arguments);
    assertWithMessage(outcome.err()).that(outcome.exitCode()).isEqualTo(0);
    return outcome.out();
  }

  private Console console(OutputStream out, Writer err) {
    return new Console(
        folder, Map.of(), new ReportWriter(out), new PrintWriter(err), Console.Terminal.NONE);
  }

  /** Runs a script whose arguments start sparkvet in a JVM of its own. */
  private Outcome shell(String shell, String script) throws IOException {
    ProcessBuilder program =
        new ProcessBuilder(
            shell,
            "-c",
            script,
            shell,
            Processes.java(),
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    return Processes.run(program.directory(folder.toFile()), Duration.ofMinutes(1));
  }
}
