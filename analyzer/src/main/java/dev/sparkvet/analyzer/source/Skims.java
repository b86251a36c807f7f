package dev.sparkvet.analyzer.source;

import static java.util.Objects.requireNonNull;

import dev.sparkvet.analyzer.javasource.JavaSkimmer;
import dev.sparkvet.analyzer.javasource.JavaWords;
import dev.sparkvet.analyzer.source.form.SyntaxException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The words of the project's plain Java files: those that are well formed and do not name Spark.
 */
final class Skims {
  /** The packages whose types a Java file can have only by way of a file that names them. */
  private static final List<String> SPARK_ROOTS =
      List.of("org.apache.spark.", "com.databricks.connect.", "scala.");

  /** Each start of the compiler has a cost, and each batch is in memory at once. */
  private static final int BATCH = 64;

  private final Map<Path, Optional<JavaWords>> known = new ConcurrentHashMap<>();

  /** A bare runtime has no compiler. */
  static boolean areAvailable() {
    return ModuleLayer.boot().findModule("jdk.compiler").isPresent();
  }

  static boolean isOfSpark(String name) {
    return SPARK_ROOTS.stream().anyMatch(name::startsWith);
  }

  /** Skims these files on all cores. */
  void load(List<Path> files) {
    List<Path> missing = files.stream().filter(file -> !known.containsKey(file)).toList();
    List<List<Path>> batches = new ArrayList<>();
    for (int from = 0; from < missing.size(); from += BATCH) {
      batches.add(missing.subList(from, Math.min(missing.size(), from + BATCH)));
    }
    Workers.map(batches, Skims::skim).forEach(known::putAll);
  }

  /** Empty for any file that is not plain Java. */
  Optional<JavaWords> of(Path file) {
    if (!known.containsKey(file)) {
      known.putAll(skim(List.of(file)));
    }
    return requireNonNull(known.get(file));
  }

  private static Map<Path, Optional<JavaWords>> skim(List<Path> files) {
    Map<Path, String> texts = new LinkedHashMap<>();
    files.forEach(file -> textIfPlain(file).ifPresent(text -> texts.put(file, text)));
    Map<Path, JavaWords> skimmed = texts.isEmpty() ? Map.of() : JavaSkimmer.skim(texts);
    Map<Path, Optional<JavaWords>> plain = new HashMap<>();
    for (Path file : files) {
      plain.put(file, Optional.ofNullable(skimmed.get(file)).filter(words -> !namesSpark(words)));
    }
    return plain;
  }

  private static Optional<String> textIfPlain(Path file) {
    try {
      return Parsers.isJava(file)
          ? Optional.of(Parsers.textOf(file))
              .filter(text -> !text.contains("import org.apache.spark."))
          : Optional.empty();
    } catch (IOException | SyntaxException reportedWhereItIsChecked) {
      return Optional.empty();
    }
  }

  private static boolean namesSpark(JavaWords file) {
    return file.qualifiers().stream().anyMatch(qualifier -> isOfSpark(qualifier + "."))
        || !Collections.disjoint(file.words(), Library.KNOWN.membersOfAnyValue(Skims::isOfSpark));
  }
}
