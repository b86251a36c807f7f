package dev.sparkvet.cli.distribution;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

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
        link(name, loader);
        link(name.substring(0, name.lastIndexOf("$$Function")), loader);
      }
    }
  }

  private static void link(String name, ClassLoader loader) throws ClassNotFoundException {
    try {
      // Listing the methods links the class, and runs none of its code.
      assertThat(Class.forName(name, false, loader).getDeclaredMethods()).isNotEmpty();
    } catch (NoClassDefFoundError e) {
      // scalameta's macros run only in a compiler, and the JAR leaves out what they need.
      assertWithMessage(name).that(e).hasMessageThat().containsMatch("^scala/(reflect|tools)/");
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
