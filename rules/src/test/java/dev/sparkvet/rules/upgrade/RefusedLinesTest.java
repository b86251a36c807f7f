package dev.sparkvet.rules.upgrade;

import static com.google.common.truth.Truth.assertThat;

import dev.sparkvet.analyzer.Result;
import dev.sparkvet.analyzer.platform.Targets;
import dev.sparkvet.fixtures.Fixture;
import dev.sparkvet.fixtures.Spark;
import dev.sparkvet.rules.RuleHarness;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each job compiles for Spark 3.5, and Scala 2.13 with Spark 4.0 refuses the marked lines. */
final class RefusedLinesTest {
  @TempDir Path folder;

  @Test
  void collectionsAreFollowedThroughTheValuesThatHoldThem() {
    assertNamesTheMarkedLines(
        """
        import org.apache.spark.sql.Row
        import org.apache.spark.sql.execution.ui.SparkPlanGraph
        import org.apache.spark.sql.types.{StructField, StructType}
        import scala.collection.JavaConverters._
        import scala.collection.mutable
        import scala.collection.mutable.ArrayBuffer

        case class Basket(items: Seq[String])

        object Job {
          type Prices = Map[String, Int]
          val items = ArrayBuffer("a")
          def write(batch: Seq[String]): Unit = ()
          def both = (items, 1)
          def kept(name: String): Boolean = true
          def kept(names: ArrayBuffer[String]): ArrayBuffer[String] = names

          def alias(prices: Prices): Prices = prices.mapValues(_ + 1) // refused
          def ofSpark(graph: SparkPlanGraph): Seq[Long] = graph.nodes.map(_.id) // refused
          def ofFor: Seq[Int] = for (item <- items) yield item.length // refused
          def locked: Seq[String] = synchronized { items.reverse } // refused
          def ofFold: Seq[String] = List("a").foldLeft(ArrayBuffer[String]())(_ += _) // refused
          def ofTuple: (Seq[String], Int) = both // refused
          def ofOverload: Seq[String] = kept(items).distinct // refused
          def ofGroups: Map[Int, Seq[String]] = items.groupBy(_.length) // refused
          def ofRow(row: Row): Seq[Int] = row.getAs[mutable.WrappedArray[Int]](0) // refused
          def ofFunction(names: List[String]): List[Seq[String]] = names.map { name =>
            items :+ name // refused
          }
          def page(rows: ArrayBuffer[scala.xml.Node]): Seq[scala.xml.Node] = rows
          def early(): Seq[String] = {
            if (items.nonEmpty) return items // refused
            Nil
          }
          def run(basket: Basket, fields: ArrayBuffer[StructField], all: java.util.Iterator[String]) {
            var names = Seq.empty[String]
            names = items // refused
            val (short, _) = items.partition(_.isEmpty)
            write(short) // refused
            items.grouped(2).foreach(batch => write(batch)) // refused
            items.groupBy(_.length).foreach { case (_, same) => write(same) } // refused
            basket.copy(items = items) // refused
            StructType(fields) // refused

            names = names ++ items
            var any: Iterable[String] = Nil
            any = items
            all.asScala.grouped(2).foreach(batch => write(batch))
            items.toList.groupBy(_.length).values.foreach(same => write(same))
            write(for (name <- names; item <- items) yield name + item)
            write(items.map(_.trim).toSeq)
            Row(items)
            Row.apply(items, items)
          }
        }
        """);
  }

  @Test
  void patternsAndTypesAreHeldAgainstTheTarget() {
    assertNamesTheMarkedLines(
        """
        import org.apache.spark.sql.Strategy // refused
        import org.apache.spark.sql.catalyst.plans.logical._
        import scala.collection.IterableLike // refused
        import scala.collection.mutable

        object Job {
          def of(plan: Option[LogicalPlan]): Int = plan match {
            case Some(Limit(_, Sort(_, true, _))) => 1 // refused
            case Some(Project(_, _)) | Some(_: Aggregate) => 2
            case _ => 3
          }
          def plan(strategy: Strategy): Unit = () // refused
          def size(all: mutable.MutableList[Int]): Int = // refused
            all.size
          def pairs: List[Pair[Int, Int]] = Nil // refused
          def trimmed(names: List[String]): List[String] = names.map(_.trim).filter(_.nonEmpty)
        }
        """);
  }

  @Test
  void theJarShowsMembersThatScalaRemovedAndImplicitsThatAreOutOfReach() {
    assertNamesTheMarkedLines(
        """
        import org.apache.spark.sql.SparkSession
        import scala.concurrent.ExecutionContext.Implicits.global
        import scala.concurrent.Future

        object Job {
          def same(a: Array[Int], b: Array[Int]): Boolean = a.deep == b.deep // refused
          def trace(e: Exception): String = e.getStackTraceString // refused
          def falling: Ordering[Double] = Ordering.Double.reverse // refused
          def steps: Int = (0.0 to 1.0 by 0.5).size // refused
          def watch(work: Future[Int]): Unit = work.onFailure { case _ => () } // refused
          def run(spark: SparkSession): Unit = {
            import spark.sqlContext.implicits._ // refused
            Seq(1).toDF("id") // refused
          }
          def sound(spark: SparkSession): Unit = {
            val sqlContext = spark.sqlContext
            import sqlContext.implicits._
            Seq(1).toDF("id")
          }
        }
        """);
  }

  @Test
  void aChangedConstructorIsBlamedWhereItStartsAndADefaultInTheMiddleIsNoChange() {
    assertNamesTheMarkedLines(
        """
        package org.apache.spark.sql.orders

        import org.apache.spark.sql.execution.datasources.{DataSource, LogicalRelation}

        object Job {
          def plan(old: LogicalRelation): LogicalRelation =
            new LogicalRelation( // refused
              old.relation,
              old.output,
              Some(old.catalogTable.get),
              old.isStreaming)
          def paths(all: Seq[String]) =
            DataSource.checkAndGlobPathIfNecessary(all, null, true, true, enableGlobbing = true)
        }
        """);
  }

  @Test
  void anInfixCallWithoutArgumentsNowPassesOne() {
    assertNamesTheMarkedLines(
        """
        object Job {
          def go(): Unit = ()
          def log(what: Any): Unit = ()
          def run(sc: org.apache.spark.SparkContext, in: java.io.Reader): Unit = {
            sc stop () // refused
            in close() // refused
            this go() // refused
            this log ()
            scala.concurrent.Promise[Unit]() success ()
            sc.stop()
            sc. stop()
            if (sc.isStopped) go() else go()
          }
        }
        """);
  }

  @Test
  void aViewLacksTheUpdatesOfAMapAndAfterMapItsKeys() {
    assertNamesTheMarkedLines(
        """
        object Job {
          def run(prices: Map[String, Int]): Unit = {
            var doubled = prices.mapValues(_ * 2)
            doubled += "tea" -> 1 // refused
            doubled -= "tea" // refused
            doubled --= Nil // refused
            println(doubled - "tea") // refused
            println(doubled -- Nil)
            println(doubled.transform((_, n) => n)) // refused
            println(doubled.withDefault(_.length)) // refused
            println(doubled.withDefaultValue(0)) // refused
            println(prices.filterKeys(_.nonEmpty).updated("tea", 1)) // refused
            val lower = prices.mapValues(_ + 1).map { case (name, n) => (name.toLowerCase, n) }
            println(lower.getOrElse("tea", 0)) // refused
            println(lower.get("tea")) // refused
            println(lower.contains("tea")) // refused
            println(lower.keys) // refused
            println(lower.keySet) // refused
            println(lower.mapValues(_ + 1)) // refused
            println(lower.toMap.contains("tea"))
            println(doubled.filter(_._2 > 0).contains("tea"))
            println(doubled.map(_._2).headOption.getOrElse(0))
            println(doubled("tea") + 1)
            println(doubled + ("tea" -> 1))
            println(doubled + " in all")
            println(lower.values)
            println(doubled.size - 1)
            println(doubled.toMap + ("tea" -> 1))
            println(doubled.map(_._2).sum + 1)
          }
          implicit class Pairs(all: Iterable[(String, Int)]) { def values: Any = all.map(_._2) }
          implicit class Sales(all: org.apache.spark.rdd.RDD[(String, Int)]) {
            def filterKeys(test: String => Boolean) = all.filter(sale => test(sale._1))
          }
          def ofRdd(sales: org.apache.spark.rdd.RDD[(String, Int)]): Unit = {
            sales.mapValues(_ + 1).map(_.swap).keys
            sales.filterKeys(_.nonEmpty).map(_.swap).keys
            sales.groupBy(_._1).mapValues(_.size).map(_.swap).mapValues(_.trim).values
          }
        }
        """);
  }

  @Test
  void scalasBigNumbersTakeNoParenthesesAndJavasDo() {
    assertNamesTheMarkedLines(
        """
        object Job {
          def of(any: Any): Any = any match {
            case price: BigDecimal => price.doubleValue() // refused
            case count: BigInt => count.longValue() // refused
            case price: java.math.BigDecimal => price.doubleValue()
          }
          def small(price: BigDecimal): Any = price.intValue() // refused
          def long(price: BigDecimal): Any = price.longValue() // refused
          def rough(price: BigDecimal): Any = price.floatValue() // refused
          def exact(price: BigDecimal): Any = price.toBigIntExact() // refused
          def small(count: BigInt): Any = count.intValue() // refused
          def rough(count: BigInt): Any = count.floatValue() // refused
          def near(count: BigInt): Any = count.doubleValue() // refused
          def whole(price: BigDecimal): BigInt = price.toBigInt() // refused
          def sound(price: BigDecimal): String = price.toString() + price.doubleValue
          def mixed(price: Option[BigDecimal]): Double =
            price.getOrElse(java.math.BigDecimal.ZERO).doubleValue()
          def ofJava: Double = {
            import java.math._
            val price: BigDecimal = null
            price.doubleValue()
          }
        }
        """);
  }

  @Test
  void aClassMayHaveLostItsCompanion() {
    assertNamesTheMarkedLines(
        """
        package org.apache.spark.sql

        import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan

        object Job {
          def of[T: Encoder](spark: SparkSession, plan: LogicalPlan): Any =
            Dataset[T](spark, plan) // refused
          def session: SparkSession = SparkSession.builder().getOrCreate()
          def text: Encoder[String] = Encoders.STRING
        }
        """);
  }

  @Test
  void aPairMayComeFromALibrary() {
    assertNamesTheMarkedLines(
        """
        import org.apache.commons.lang3.tuple._

        object Job { def pairs: List[Pair[String, String]] = Nil }
        """);
  }

  private void assertNamesTheMarkedLines(String job) {
    Fixture fixture = Fixture.of("Job.scala", job);
    RuleHarness.prepare(fixture, RuleHarness.Form.SPARK_3_5, folder);
    List<String> lines = job.lines().toList();

    Result result =
        RuleHarness.checkAll(
            RuleHarness.request(fixture.writeTo(folder))
                .target(Targets.named("spark-4.0"), "--target")
                .rules(List.of("unresolved-class", "unresolved-member"), List.of()));

    assertThat(result.problems()).isEmpty();
    List<Integer> marked =
        IntStream.rangeClosed(1, lines.size())
            .filter(line -> lines.get(line - 1).endsWith("// refused"))
            .boxed()
            .toList();
    assertThat(refusedByScalac(fixture)).containsExactlyElementsIn(marked);
    assertThat(result.findings().stream().map(each -> each.location().line()).distinct().toList())
        .containsExactlyElementsIn(marked);
  }

  private static List<Integer> refusedByScalac(Fixture job) {
    try {
      job.compile(Spark.V4_0);
      return List.of();
    } catch (IllegalArgumentException refusal) {
      return Pattern.compile("Job\\.scala:(\\d+): error")
          .matcher(refusal.getMessage())
          .results()
          .map(error -> Integer.valueOf(error.group(1)))
          .distinct()
          .toList();
    }
  }
}
