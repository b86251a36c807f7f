package dev.sparkvet.rules.upgrade;

import static com.google.common.truth.Truth.assertThat;

import dev.sparkvet.analyzer.Move;
import dev.sparkvet.analyzer.Request;
import dev.sparkvet.analyzer.Result;
import dev.sparkvet.analyzer.model.Target;
import dev.sparkvet.analyzer.platform.Targets;
import dev.sparkvet.fixtures.Artifacts;
import dev.sparkvet.fixtures.Fixture;
import dev.sparkvet.fixtures.JarMaker;
import dev.sparkvet.fixtures.Spark;
import dev.sparkvet.rules.FixHarness;
import dev.sparkvet.rules.RuleHarness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ApiGapsTest {
  private static final Fixture OLD =
      Fixture.of(
          "Job.scala",
          """
          import org.apache.spark.sql.{Column, SparkSession}
          import org.apache.spark.sql.functions._
          import scala.collection.JavaConversions._
          import scala.collection.mutable.ArrayBuffer

          case class Basket(items: Seq[String], prices: Map[String, Int])

          object Job {
            def run(spark: SparkSession, prices: Map[String, Int]): Unit = {
              import spark.implicits._
              val df = Seq((1, "a")).toDF("id", "name").select(Seq(col("id")): _*)
              println(df("id").expr)
              println(df.sqlContext.tableNames().length)
              for (x <- java.util.Arrays.asList("a")) println(x)
              val items = ArrayBuffer("a")
              Basket(items.map(_.trim), prices)
              Basket(items.toList, prices.mapValues(_ + 1))
              println(new Column(null: org.apache.spark.sql.catalyst.expressions.Expression))
              println(df.schema.map(_.name) ++ prices.mapValues(_ + 1).keys ++ items.sorted)
              Basket(items.toSeq, prices.filterKeys(_.nonEmpty).toMap)
              spark.read.options(Map("a" -> "b").mapValues(_.trim))
              val lengths: Map[String, Int] = List("a").map(name => name -> name.length)(
                scala.collection.breakOut)
            }
          }
          """);

  private static final Fixture FIXED =
      Fixture.of(
              "Job.scala",
              """
              «→import scala.collection.parallel.CollectionConverters._
              »import org.apache.spark.sql.SparkSession
              import «scala.collection.JavaConversions→scala.collection.convert.ImplicitConversions»._
              import scala.collection.JavaConverters._
              import scala.collection.mutable

              object Job {
                def names(buffer: mutable.Buffer[String]): Seq[String] =
                  if (buffer.isEmpty) Nil else buffer.map { name => name.trim }«→.toSeq»

                def main(args: Array[String]): Unit = {
                  val df = SparkSession.builder().getOrCreate().range(1).toDF()
                  println(df.«→sparkSession.»sqlContext.sparkSession.range(2).columns.toList)
                  for (x <- java.util.Arrays.asList("a", "b")) println(x)
                  val counts: Map[String, Int] = Map("a" -> 1).mapValues(_ + 1)«→.toMap»
                  val kept = counts.filterKeys(_ == "a")
                  val same: Map[String, Int] = kept«→.toMap»
                  println(same.toList)
                  println(names(mutable.Buffer(" c ")).mkString)
                  println(List(java.util.Arrays.asList(1, 2).asScala«→.toSeq»: _*))
                  println(List(1, 2).«to[Vector]→to(Vector)»)
                  println(List(1, 2, 3).par.sum)
                  println(Status.ok())
                  val spark = SparkSession.builder().getOrCreate()
                  import spark«.sqlContext→».implicits._
                  println(Seq(1).toDF("id").columns.toList)
                }
              }
              """)
          .and(
              "Status.java",
              """
              import «javax.ws.rs→jakarta.ws.rs».core.UriBuilder;

              public class Status {
                public static String ok() {
                  return UriBuilder.fromPath("orders").path("7").build().toString();
                }
              }
              """);

  @TempDir Path folder;

  private static Request request(Path path, String target) {
    return RuleHarness.request(path)
        .target(Targets.named(target), "--target")
        .rules(List.of("unresolved-class", "unresolved-member"), List.of());
  }

  private static List<Integer> lines(Request request) {
    Result result = RuleHarness.checkAll(request);
    assertThat(result.problems()).isEmpty();
    return result.findings().stream().map(finding -> finding.location().line()).sorted().toList();
  }

  private Path jarOf(Fixture fixture) {
    return RuleHarness.prepare(fixture, RuleHarness.Form.SPARK_3_5, folder);
  }

  /** The library comes before Spark 3.5 on the class path. */
  private Path jarAgainst(String library, Fixture job) throws IOException {
    Path classes = job.compile(Spark.V3_5, Artifacts.jars(library).get(0));
    return new JarMaker().add(classes).writeTo(folder.resolve("job.jar"));
  }

  @Test
  void sourceShowsImportsTypedCallsAndCollections() {
    Request request = request(OLD.writeTo(folder), "dbr-17.3");

    assertThat(lines(request)).containsExactly(3, 12, 13, 16, 17, 21, 22, 23);
    assertThat(RuleHarness.checkAll(request).notes().toString()).contains("JAR too");
  }

  @Test
  void theOldJarShowsWhatRecompilingDoesNotMend() {
    assertThat(lines(request(jarOf(OLD), "spark-4.0"))).containsExactly(12, 13, 14, 17, 18, 21, 23);
  }

  @Test
  void bothTogetherGiveEachLineOnce() {
    jarOf(OLD);

    assertThat(lines(request(OLD.writeTo(folder), "spark-4.0")))
        .containsExactly(3, 12, 13, 14, 16, 17, 18, 21, 22, 23);
  }

  @Test
  void theTargetThatItIsBuiltForHasNoGaps() {
    jarOf(OLD);
    OLD.writeTo(folder);

    assertThat(lines(request(folder, "dbr-15.4").from(Targets.named("dbr-13.3")))).isEmpty();
    assertThat(lines(request(folder, "databricks"))).isEmpty();
  }

  @Test
  void aConversionThatScalaRenamedMattersOnlyWhereItIsImportedByName() throws IOException {
    Fixture job =
        Fixture.of(
            "Job.scala",
            """
            object Job {
              def byName(all: java.util.Map[String, Int]): Int = {
                import scala.jdk.CollectionConverters.mapAsScalaMapConverter
                all.asScala.size
              }
              def byWildcard(all: java.util.Map[String, Int]): Int = {
                import scala.jdk.CollectionConverters._
                all.asScala.size
              }
            }
            """);
    jarAgainst("org.scala-lang.modules:scala-collection-compat_2.12:2.7.0", job);

    assertThat(lines(request(job.writeTo(folder), "spark-4.0"))).containsExactly(3);
  }

  @Test
  void scalasJsonParserLeftTheRuntimesLibrary() {
    Fixture.of(
            "Job.scala",
            """
            import scala.util.parsing.combinator.RegexParsers
            import scala.util.parsing.json.JSON
            object Job extends RegexParsers {
              def read(text: String): Any = JSON.parseFull(text)
            }
            """)
        .writeTo(folder);

    assertThat(RuleHarness.summarise(RuleHarness.checkAll(request(folder, "spark-4.0"))))
        .containsExactly(
            "Job.scala:2 warning unresolved-class", "Job.scala:4 warning unresolved-class");
    assertThat(lines(request(folder, "spark-3.3"))).isEmpty();
  }

  @Test
  void theJarShowsAMemberOfASparkThatIsOlderThanTheIndex() throws IOException {
    Fixture job =
        Fixture.of(
            "Job.scala",
            """
            import org.apache.spark.sql.execution.datasources.jdbc.JdbcUtils
            object Job {
              def connect: Any = JdbcUtils.createConnectionFactory(null)
            }
            """);
    Path jar = jarAgainst("org.apache.spark:spark-sql_2.12:3.2.4", job);

    assertThat(lines(request(jar, "spark-4.0"))).containsExactly(3);
    // A vendor's build may have members of its own.
    assertThat(lines(request(jar, "dbr-17.3"))).isEmpty();
  }

  @Test
  void aClassThatBecameATraitIsExtendedAsBefore() throws IOException {
    Fixture job =
        Fixture.of(
            "Job.scala",
            """
            import org.apache.spark.sql.catalyst.expressions.Attribute
            import org.apache.spark.sql.catalyst.plans.logical.LeafNode
            case class Job(output: Seq[Attribute]) extends LeafNode
            """);
    Path jar = jarAgainst("org.apache.spark:spark-catalyst_2.12:3.1.3", job);

    assertThat(lines(request(jar, "spark-4.0"))).isEmpty();
  }

  @Test
  void aJarAloneShowsTheCallsOnAClassThatScalaRemoved() {
    Fixture job =
        Fixture.of(
            "Job.scala",
            "object Job { def size(all: collection.mutable.MutableList[Int]) = all.size }");

    assertThat(lines(request(jarOf(job), "spark-4.0"))).containsExactly(1);
  }

  @Test
  void noFixLosesTheOrderOfAMapOrMendsAViewInTheWrongPlace() throws IOException {
    Fixture.of(
            "Days.scala",
            """
            import scala.collection.immutable.SortedMap
            object Days { def of(all: SortedMap[String, Int]): Map[String, Int] = all.mapValues(_ + 1) }
            """)
        .and(
            "Job.scala",
            """
            object Job {
              def run(all: Map[String, Int]): Unit = {
                var more = all.mapValues(_ + 1)
                more = more - "tea"
              }
            }
            """)
        .writeTo(folder);

    Result result = FixHarness.check(folder, "spark-4.0");

    assertThat(RuleHarness.summarise(result))
        .containsExactly(
            "Days.scala:2 error unresolved-member", "Job.scala:4 error unresolved-member");
    assertThat(result.findings().stream().filter(each -> each.patch() != null).toList()).isEmpty();
  }

  @Test
  void aJobThatAddsTheMemberItselfIsSpared() {
    Fixture.of(
            "Job.scala",
            """
            import org.apache.spark.sql.Column
            object Job {
              implicit class Old(column: Column) { def expr: String = column.toString }
              def of(column: Column): String = column.expr
            }
            """)
        .and(
            "src/main/scala-2.12/Compat.scala",
            "import scala.collection.JavaConversions._\nobject Compat\n")
        .writeTo(folder);

    assertThat(lines(request(folder, "spark-4.0"))).isEmpty();
  }

  @Test
  void newerApiIsAnErrorOnSparkAndAWarningWhereAVendorMayHaveAddedIt() {
    Fixture.of(
            "Job.java",
            """
            class Job {
              Object of(org.apache.spark.sql.Column column) {
                return column.try_cast("int");
              }
            }
            """)
        .writeTo(folder);

    assertThat(RuleHarness.summarise(RuleHarness.checkAll(request(folder, "spark-3.5"))))
        .containsExactly("Job.java:3 error unresolved-member");
    assertThat(RuleHarness.summarise(RuleHarness.checkAll(request(folder, "dbr-15.4"))))
        .containsExactly("Job.java:3 warning unresolved-member");
  }

  @Test
  void aNameThatALaterSparkAddsMayComeFromAnotherImport() {
    Fixture.of(
            "Job.scala",
            """
            import org.gdal.ogr._
            import org.apache.spark.sql.types._
            object Job { val shape = new Geometry(1) }
            """)
        .writeTo(folder);

    assertThat(lines(request(folder, "spark-3.5"))).isEmpty();
  }

  @Test
  void fromLeavesOutWhatTheJobHasAlreadyAndCountsTheRest() {
    Fixture.of(
            "Job.scala",
            """
            object Job {
              def run(df: org.apache.spark.sql.DataFrame): Unit = {
                println(df.sqlContext)
                sys.addShutdownHook(println("done"))
              }
            }
            """)
        .writeTo(folder);
    Target from = Targets.named("dbr-15.4");

    Result result =
        RuleHarness.checkAll(
            RuleHarness.request(folder).target(Targets.named("dbr-17.3"), "--target").from(from));

    assertThat(RuleHarness.summarise(result))
        .containsExactly("Job.scala:3 error unresolved-member");
    assertThat(result.move()).isEqualTo(new Move(from, Map.of("unresolved-member", 1), 1, 1));
  }

  @Test
  void theFixedJobCompilesForSpark4AndPrintsTheSame() throws IOException {
    Fixture after = FixHarness.assertFixes(FIXED, "spark-4.0", folder.resolve("source"));
    Fixture before = FixHarness.before(FIXED);

    String printed = run(before, Spark.V3_5);

    assertThat(printed).contains("Vector(1, 2)");
    assertThat(run(after, Spark.V4_0)).isEqualTo(printed);
  }

  private String run(Fixture job, Spark spark) throws IOException {
    Path scratch = Files.createDirectory(folder.resolve(spark.name()));
    Path jar = new JarMaker().add(job.compile(spark)).writeTo(scratch.resolve("job.jar"));
    return spark.submit(scratch, "--class", "Job", jar.toString()).out();
  }
}
