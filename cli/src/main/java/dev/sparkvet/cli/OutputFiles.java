package dev.sparkvet.cli;

import static java.util.Objects.requireNonNull;

import dev.sparkvet.analyzer.input.Problems;
import dev.sparkvet.analyzer.input.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.regex.Pattern;

/** Writes a file whole or not at all. */
public final class OutputFiles {
  /** Names of open descriptors. Replacing the file behind one would cut off whoever opened it. */
  private static final Pattern DESCRIPTOR =
      Pattern.compile("/dev/std(out|err)|/(dev|proc/.*)/fd/.*");

  private OutputFiles() {}

  /** Makes missing folders, follows a symbolic link, and keeps an existing file's permissions. */
  public static void write(Path file, byte[] bytes) throws IOException {
    boolean exists = Files.exists(file);
    if (DESCRIPTOR.matcher(file.toString()).matches() || (exists && !Files.isRegularFile(file))) {
      Files.write(file, bytes, StandardOpenOption.APPEND);
      return;
    }
    Path destination = destinationOf(file);
    Path folder = requireNonNull(destination.getParent());
    if (!Files.exists(folder)) {
      Files.createDirectories(folder);
    }
    // Files.createTempFile would make the result readable by its owner alone.
    Path draft = folder.resolve(".sparkvet-" + Long.toHexString(System.nanoTime()) + ".tmp");
    Files.createFile(draft);
    try {
      Files.write(draft, bytes);
      if (exists && Files.getFileAttributeView(draft, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(destination));
      }
      Files.move(draft, destination, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Where a write to this path lands. A link may lead to a file that is yet to be made. */
  public static Path destinationOf(Path file) throws IOException {
    if (Files.isSymbolicLink(file) && Files.notExists(file)) {
      return destinationOf(file.resolveSibling(Files.readSymbolicLink(file)));
    }
    return Files.exists(file, LinkOption.NOFOLLOW_LINKS)
        ? file.toRealPath()
        : file.toAbsolutePath();
  }

  /**
   * As {@link #write}, for a path as the user knows it. A failure throws {@link UsageException}.
   */
  public static void save(Console console, Path file, byte[] bytes) {
    try {
      write(console.resolve(file), bytes);
    } catch (IOException e) {
      throw new UsageException("cannot write " + file + ": " + Problems.describe(e));
    }
  }
}
