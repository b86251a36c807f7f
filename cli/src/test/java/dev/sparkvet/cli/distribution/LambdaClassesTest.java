package dev.sparkvet.cli.distribution;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sparkvet.fixtures.Artifacts;
import dev.sparkvet.fixtures.Fixture;
import dev.sparkvet.fixtures.Processes;
import dev.sparkvet.fixtures.Spark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program prints the same with classes in place of its lambdas, and passes the verifier. */
final class LambdaClassesTest {
  @TempDir Path changed;

  @Test
  void everyFormOfJava() throws IOException {
    assertPrints(
        Fixture.of(
            "Main.java",
            """
            import java.util.*;
            import java.util.function.*;

            public class Main extends ArrayList<String> {
              interface Marker {}
              interface Text { String get(); }
              interface Any { Object get(); }
              interface Both extends Text, Any {}
              interface Named {
                private String secret() { return "private"; }
                default Supplier<String> name() { return () -> secret(); }
              }
              private int field = 7;
              private Main() {}
              private int own(int more) { return field + more; }
              private static long wide(long value) { return value + 1; }

              void run(long big, double half) {
                IntUnaryOperator bound = this::own;
                ToIntBiFunction<Main, Integer> unbound = Main::own;
                Function<Integer, Long> widened = Main::wide;
                Function<Character, Object> fromChar = Main::wide;
                DoubleSupplier captures = () -> big + half + field;
                ToLongFunction<Supplier<Integer>> unboxed = Supplier::get;
                LongConsumer dropsResult = Main::wide;
                IntFunction<int[]> array = int[]::new;
                IntSupplier inherited = super::size;
                Both bridged = () -> "both";
                Object marked = (Runnable & Marker & java.io.Serializable) () -> {};
                dropsResult.accept(1);
                System.out.print(List.of(
                    bound.applyAsInt(1), unbound.applyAsInt(this, 2), widened.apply(3),
                    fromChar.apply('a'), captures.getAsDouble(), unboxed.applyAsLong(() -> 5),
                    array.apply(2).length, inherited.getAsInt(), ((Any) bridged).get(),
                    ((Text) bridged).get(), marked instanceof Marker,
                    marked instanceof java.io.Serializable, new Named() {}.name().get()));
              }

              public static void main(String[] arguments) {
                Supplier<Main> constructor = Main::new;
                constructor.get().run(10, 0.5);
              }
            }
            """),
        "[8, 9, 4, 98, 17.5, 5, 2, 0, both, both, true, true, private]");
  }

  @Test
  void everyFormOfScala() throws IOException {
    assertPrints(
        Fixture.of(
            "Main.scala",
            """
            trait Adds { def by: Int; def all(items: List[Int]) = items.map(_ + by) }

            object Main extends Adds {
              def by = 2
              def twice(body: => Unit): Unit = { body; body }
              def first(items: List[String]): String = { items.foreach(item => return item); "" }
              def main(arguments: Array[String]): Unit = {
                var sum = 0L
                twice { sum += 1 }
                val specialized: (Int, Double) => Double = _ * _
                val order: java.util.Comparator[String] = _.length - _.length
                print(List(all(List(1)), sum, specialized(3, 0.5), order.compare("ab", "c"),
                  first(List("x")), Some('c').map(_.toUpper), specialized.isInstanceOf[Serializable]))
              }
            }
            """),
        "List(List(3), 2, 1.5, 1, x, Some(C), true)");
  }

  private void assertPrints(Fixture program, String expected) throws IOException {
    String scala = Spark.V4_0.scalaVersion();
    List<Path> library = Artifacts.jars("org.scala-lang:scala-library:" + scala);
    Path compiled = program.compile(scala, 17, library);
    for (Path file : filesIn(compiled)) {
      Files.copy(file, changed.resolve(file.getFileName()));
      for (Map.Entry<String, byte[]> made : LambdaClasses.of(Files.readAllBytes(file)).entrySet()) {
        Files.write(changed.resolve(made.getKey() + ".class"), made.getValue());
      }
    }

    assertThat(printedBy(compiled, library)).isEqualTo(expected);
    assertThat(printedBy(changed, library)).isEqualTo(expected);
    for (Path file : filesIn(changed)) {
      assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("LambdaMetafactory");
    }
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  private static String printedBy(Path classes, List<Path> library) throws IOException {
    List<Path> path = new ArrayList<>(library);
    path.add(classes);
    Processes.Outcome outcome =
        Processes.run(
            new ProcessBuilder(
                Processes.java(), "-Xmx64m", "-cp", Artifacts.classPath(path), "Main"),
            Duration.ofMinutes(1));
    return outcome.out() + outcome.err();
  }
}
