package dev.sparkvet.rules;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.sparkvet.analyzer.Result;
import dev.sparkvet.fixtures.Fixture;
import dev.sparkvet.fixtures.JarMaker;
import dev.sparkvet.fixtures.Spark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** Damage never crashes or hangs a check, and what cannot be read is never clean. */
final class DamagedBytesTest {
  private static final String ENTRY = "acme/Job.class";
  private static final Fixture JOB =
      Fixture.of(
          "Job.java",
          """
          package acme;

          import org.apache.spark.sql.SparkSession;

          public class Job {
            static final boolean LOCAL = System.getenv("DATABRICKS_RUNTIME_VERSION") == null;

            public static void main(String[] args) throws Exception {
              try (SparkSession spark = SparkSession.builder().master("local").getOrCreate()) {
                spark.range(1).foreach(id -> { System.exit(args.length); });
                if (LOCAL) spark.stop();
              }
            }
          }
          """);

  private Path jar;
  private byte[] code;

  @BeforeProperty
  void compile() throws IOException {
    jar = Files.createTempDirectory("damaged").resolve("job.jar");
    code = Files.readAllBytes(JOB.compile(Spark.V3_5).resolve(ENTRY));
  }

  @AfterProperty
  void cleanUp() throws IOException {
    Files.delete(jar);
    Files.delete(jar.getParent());
  }

  @Property(tries = 400, seed = "1")
  void aChangedByteInAClassIsReadOrNamed(
      @ForAll @IntRange(max = 100_000) int offset, @ForAll byte value) throws IOException {
    byte[] damaged = code.clone();
    damaged[offset % damaged.length] = value;
    JarMaker.withMain("acme.Job").entry(ENTRY, damaged).writeTo(jar);

    assertIsNotClean();
  }

  @Property(tries = 100, seed = "2")
  void aClassThatIsCutShortIsAProblem(@ForAll @IntRange(max = 100_000) int length)
      throws IOException {
    JarMaker.withMain("acme.Job")
        .entry(ENTRY, Arrays.copyOf(code, length % code.length))
        .writeTo(jar);

    assertThat(check().problems()).isNotEmpty();
  }

  @Property(tries = 400, seed = "3")
  void aChangedByteInAJarIsReadOrNamed(
      @ForAll @IntRange(max = 100_000) int offset, @ForAll byte value) throws IOException {
    byte[] damaged =
        Files.readAllBytes(JarMaker.withMain("acme.Job").entry(ENTRY, code).writeTo(jar));
    damaged[offset % damaged.length] = value;
    Files.delete(jar);
    Files.write(jar, damaged);

    assertIsNotClean();
  }

  /** The time limit only turns an endless loop into a failure. */
  private Result check() {
    return assertTimeoutPreemptively(
        Duration.ofMinutes(1), () -> RuleHarness.checkAll(RuleHarness.request(jar)));
  }

  /** The job has several defects, and one byte cannot mend them all. */
  private void assertIsNotClean() {
    Result result = check();
    assertThat(result.findings().size() + result.problems().size()).isGreaterThan(0);
  }
}
