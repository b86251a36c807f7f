package dev.sparkvet.cli.distribution;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The JAR that {@code mvn package} made. */
final class JarTuningIT {
  private static final Path JAR =
      Path.of(System.getProperty("project.root"), "cli/target/sparkvet.jar");

  /** The launcher turns the verifier off, so a wrong class would crash the JVM. */
  @Test
  void everyClassForALambdaAndItsHostPassTheVerifier() throws IOException, ClassNotFoundException {
    List<String> lambdas =
        entries().stream()
            .map(ZipEntry::getName)
            .filter(name -> name.contains("$$Function"))
            .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
            .toList();
    for (String folder : JarTuning.CODE) {
      assertThat(lambdas.stream().anyMatch(name -> name.startsWith(folder.replace('/', '.'))))
          .isTrue();
    }
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {JAR.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
      for (String name : lambdas) {
        for (String each : List.of(name, name.substring(0, name.lastIndexOf("$$Function")))) {
          // Listing the methods links the class, and runs none of its code.
          assertThat(Class.forName(each, false, loader).getDeclaredMethods()).isNotEmpty();
        }
      }
    }
  }

  @Test
  void theIndexIsStoredWithoutCompression() throws IOException {
    assertThat(
            entries().stream()
                .filter(entry -> entry.getName().startsWith(JarTuning.INDEX + "/part-"))
                .map(ZipEntry::getMethod)
                .distinct()
                .toList())
        .containsExactly(ZipEntry.STORED);
  }

  private static List<? extends ZipEntry> entries() throws IOException {
    try (ZipFile jar = new ZipFile(JAR.toFile())) {
      return jar.stream().toList();
    }
  }
}
