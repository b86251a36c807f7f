package dev.sparkvet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sparkvet.fixtures.Processes.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a command line in this JVM, in a folder and an environment of the test's choosing. */
public final class Cli {
  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private Console.Terminal terminal = Console.Terminal.NONE;

  private Cli(Path folder) {
    this.folder = folder;
  }

  public static Cli in(Path folder) {
    return new Cli(folder);
  }

  /** The environment starts empty. */
  public Cli variable(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Makes every stream an 80-column terminal. */
  public Cli onTerminal() {
    terminal = new Console.Terminal(true, true, 80);
    return this;
  }

  /** Writes a file below the folder. */
  public Cli file(String path, String text) throws IOException {
    Path file = folder.resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    return this;
  }

  public Outcome run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    Console console =
        new Console(folder, environment, new ReportWriter(out), new PrintWriter(err), terminal);
    int exitCode = Main.run(List.of(arguments), console);
    console.out().flush();
    return new Outcome(exitCode, out.toString(UTF_8), err.toString());
  }
}
