package dev.sparkvet.cli.distribution;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Changes sparkvet's JAR so that a short run has less to do. */
public final class JarTuning {
  /** The code that most checks run. */
  static final List<String> CODE =
      List.of("dev/sparkvet", "scala", "org/scalameta", "com/github/javaparser");

  static final String INDEX = "dev/sparkvet/analyzer/platform/index";

  private JarTuning() {}

  /** Takes the JAR, and changes it in place. */
  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[0]);
    // The JVM would make a class for each lambda at its first use. It archives none that is
    // serializable, and Scala's all are.
    try (FileSystem jar = FileSystems.newFileSystem(file)) {
      for (String folder : CODE) {
        for (Path host : filesIn(jar.getPath(folder), ".class")) {
          for (Map.Entry<String, byte[]> made :
              LambdaClasses.of(Files.readAllBytes(host)).entrySet()) {
            write(jar.getPath(made.getKey() + ".class"), made.getValue(), host);
          }
        }
      }
    }
    // A look-up skips to its block, and in a compressed entry would inflate all before it.
    try (FileSystem jar = FileSystems.newFileSystem(file, Map.of("noCompression", true))) {
      for (Path part : filesIn(jar.getPath(INDEX), ".bin")) {
        write(part, Files.readAllBytes(part), part);
      }
    }
  }

  /** The entry gets the time of its origin, so that each build gives the same JAR. */
  private static void write(Path entry, byte[] content, Path origin) throws IOException {
    FileTime time = Files.getLastModifiedTime(origin);
    Files.deleteIfExists(entry);
    Files.getFileAttributeView(Files.write(entry, content), BasicFileAttributeView.class)
        .setTimes(time, time, time);
  }

  private static List<Path> filesIn(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }
}
