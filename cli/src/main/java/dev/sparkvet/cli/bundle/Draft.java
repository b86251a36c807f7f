package dev.sparkvet.cli.bundle;

import static java.util.Objects.requireNonNull;

import dev.sparkvet.cli.OutputFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** A file that takes the output's place in one step, or vanishes. */
final class Draft implements Closeable {
  private final Path output;
  private final Path file;

  /** A symbolic link is followed. */
  Draft(Path named) throws IOException {
    output = OutputFiles.destinationOf(named);
    // Not createTempFile: the JAR should get a new file's usual permissions.
    file = existingFolderOf(output).resolve(".sparkvet-" + UUID.randomUUID() + ".tmp");
    file.toFile().deleteOnExit();
  }

  /** The nearest folder above the output that exists, which is on the output's file system. */
  static Path existingFolderOf(Path output) {
    Path folder = requireNonNull(output.getParent());
    return Files.isDirectory(folder) ? folder : existingFolderOf(folder);
  }

  Path output() {
    return output;
  }

  Path file() {
    return file;
  }

  OutputStream create() throws IOException {
    return Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
  }

  void moveIntoPlace() throws IOException {
    Path folder = requireNonNull(output.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Files.move(file, output, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(file);
  }
}
