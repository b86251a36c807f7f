package dev.sparkvet.rules;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.sparkvet.analyzer.Result;
import dev.sparkvet.analyzer.rule.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Comments, layout and the names of variables change no finding. */
final class RewordingTest {
  /** A tilde marks a place for a comment or blanks, and {@code #n} a variable. */
  private static final String JAVA =
      """
      import org.apache.spark.sql.~SparkSession;
      class Job {~
        static final String #0 = "lo" +~ "cal";
        void run(~java.util.Scanner #1,~ boolean #2) {
          var #3 =~ SparkSession.~builder(~).~master(~#0~).~getOrCreate();
          #1.~close();
          if (~#2 &&~ System.getenv(~"DATABRICKS_RUNTIME_VERSION") ==~ null) {~#3.~stop(~);}
          #3.~close(~);
          System.~exit(~1);
        }
      }
      """;

  private static final String SCALA =
      """
      import org.apache.spark.sql.~SparkSession
      object Job {~
        val #0 = "lo" +~ "cal"
        def run(~#1: java.util.Scanner,~ #2: Boolean) = {
          val #3 =~ SparkSession.~builder(~).~master(~#0~).~getOrCreate()
          #1.~close()
          if (~#2 &&~ System.getenv(~"DATABRICKS_RUNTIME_VERSION") ==~ null) {~#3.~stop(~)}
          #3.~close(~)
          System.~exit(~1)
        }
      }
      """;

  private static final List<String> GAPS =
      List.of("", " ", "\t", "\n", "\r\n", " /* sc.stop() \" */ ", " // System.exit(2) 😀\n");
  private static final List<String> NAMES =
      List.of("sc", "spark", "ssc", "sys", "session", "exit", "stop", "données", "Runtime");

  @Property(tries = 60, seed = "2026")
  void rewordingChangesNoFinding(@ForAll Random random, @ForAll boolean isScala)
      throws IOException {
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    String text =
        Pattern.compile("~|#(\\d)")
            .matcher(isScala ? SCALA : JAVA)
            .replaceAll(
                mark ->
                    mark.group(1) == null
                        ? GAPS.get(random.nextInt(GAPS.size()))
                        : names.get(Integer.parseInt(mark.group(1))));
    Path folder = Files.createTempDirectory("reworded");
    Path file = Files.writeString(folder.resolve(isScala ? "Job.scala" : "Job.java"), text);
    try {
      Result result = RuleHarness.checkAll(RuleHarness.request(file));

      assertWithMessage("%s", text)
          .that(result.findings().stream().map(Finding::ruleId).toList())
          .containsExactly("hardcoded-master", "shared-context-stopped", "jvm-exit")
          .inOrder();
      assertWithMessage("%s", text)
          .that(result.findings().stream().map(Finding::message).toList())
          .containsExactly(
              "the master is fixed to `local` in code",
              "`SparkSession.close` stops the shared Spark context",
              "`System.exit` ends the JVM")
          .inOrder();
      assertWithMessage("%s", text).that(result.problems()).isEmpty();
    } finally {
      Files.delete(file);
      Files.delete(folder);
    }
  }
}
