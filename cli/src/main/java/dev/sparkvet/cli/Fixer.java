package dev.sparkvet.cli;

import static java.util.Objects.requireNonNull;

import dev.sparkvet.analyzer.Request;
import dev.sparkvet.analyzer.Result;
import dev.sparkvet.analyzer.fix.Rewrites;
import dev.sparkvet.analyzer.fix.UnifiedDiff;
import dev.sparkvet.analyzer.input.Problems;
import dev.sparkvet.analyzer.input.UsageException;
import dev.sparkvet.analyzer.rule.Fixability;
import dev.sparkvet.analyzer.rule.Rule;
import dev.sparkvet.analyzer.rule.RuleInfo;
import dev.sparkvet.cli.report.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes the fixes that a check offers, or shows them. */
final class Fixer {
  /** A pass can leave overlapping edits to the next, and two modules can undo each other's. */
  private static final int MAX_PASSES = 6;

  private final Console console;
  private final Checker checker;
  private final DisplayOptions display;

  Fixer(Console console, Checker checker, DisplayOptions display) {
    this.console = console;
    this.checker = checker;
    this.display = display;
  }

  /** Changes the files, and returns the result of checking them again. */
  Result fix(Request request) {
    Result result = checker.analyse(request);
    Set<Path> changed = new HashSet<>();
    int fixed = 0;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
      Rewrites rewrites = rewrites(result);
      if (rewrites.files().isEmpty()) {
        break;
      }
      rewrites.files().forEach(file -> OutputFiles.save(console, file, rewrites.after(file)));
      changed.addAll(rewrites.files());
      fixed += rewrites.findings();
      result = checker.analyse(request);
    }
    if (fixed > 0) {
      display.note(console, "fixed " + amount(fixed, changed));
    }
    return result;
  }

  /** Prints the fixes as a patch, and returns the exit code. */
  int diff(Request request, FailOn failOn) {
    Result result = checker.analyse(request);
    Rewrites rewrites = rewrites(result);
    checker.summarise(result);
    if (rewrites.files().isEmpty()) {
      display.note(
          console, "nothing to fix" + (request.unsafeFixes() ? "" : " without --unsafe-fixes"));
      return failOn.exitCode(result);
    }
    try {
      Path here = console.workingFolder().toRealPath();
      Path base = baseOf(rewrites.files(), here, request);
      console.out().writeBytes(UnifiedDiff.of(rewrites, base));
      display.note(
          console,
          "the patch fixes "
              + amount(rewrites.findings(), rewrites.files())
              + (base.equals(here) ? "" : "; apply it in " + base));
      if (rewrites.hasOverlaps()) {
        display.note(
            console, "it leaves out fixes that overlap these; apply it, then run `--diff` again");
      }
    } catch (IOException e) {
      throw new UsageException("cannot make the patch: " + Problems.describe(e));
    }
    return ExitCode.FINDINGS;
  }

  /** {@code git apply} takes no path that leaves its folder. */
  private static Path baseOf(Set<Path> files, Path here, Request request) throws IOException {
    Path base = holdsAll(here, files) ? here : request.paths().get(0).toRealPath();
    while (!Files.isDirectory(base) || !holdsAll(base, files)) {
      base = requireNonNull(base.getParent());
    }
    return base;
  }

  private static boolean holdsAll(Path folder, Set<Path> files) {
    return files.stream().allMatch(file -> file.startsWith(folder));
  }

  /** Says what {@code --fix} would do. */
  void offer(Result result, boolean unsafe) {
    Rewrites rewrites = rewrites(result);
    if (rewrites.findings() > 0) {
      display.note(
          console,
          "`--fix"
              + (unsafe ? " --unsafe-fixes" : "")
              + "` would fix "
              + amount(rewrites.findings(), rewrites.files()));
    }
    long candidates = unsafe ? 0 : unsafeCandidates(result);
    if (candidates > 0) {
      display.note(
          console,
          "`--diff --unsafe-fixes` may have a fix for "
              + Text.count(candidates, "finding", "findings"));
    }
  }

  /** An upper bound, since working out an unsafe fix takes a second parse. */
  private static long unsafeCandidates(Result result) {
    List<String> ids =
        result.rules().stream()
            .map(Rule::info)
            .filter(info -> info.fixability() == Fixability.UNSAFE)
            .map(RuleInfo::id)
            .toList();
    return result.findings().stream()
        .filter(finding -> ids.contains(finding.ruleId()))
        // Only what was read as text has a column, and a place in it to edit.
        .filter(finding -> finding.location().column() > 0 && finding.location().entry() == null)
        .count();
  }

  private static Rewrites rewrites(Result result) {
    try {
      return Rewrites.of(result.findings());
    } catch (IOException e) {
      throw new UsageException("a file to fix can no longer be read: " + Problems.describe(e));
    }
  }

  private static String amount(int findings, Set<Path> files) {
    return Text.count(findings, "finding", "findings")
        + " in "
        + Text.count(files.size(), "file", "files");
  }
}
