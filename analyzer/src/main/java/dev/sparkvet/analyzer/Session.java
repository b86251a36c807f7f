package dev.sparkvet.analyzer;

import static java.util.stream.Collectors.toSet;

import dev.sparkvet.analyzer.analysis.lifecycle.LibraryCallGraph;
import dev.sparkvet.analyzer.config.Configuration;
import dev.sparkvet.analyzer.engine.RuleResults;
import dev.sparkvet.analyzer.engine.RuleRunner;
import dev.sparkvet.analyzer.findings.Coverage;
import dev.sparkvet.analyzer.findings.LibraryOrigins;
import dev.sparkvet.analyzer.findings.PreviousTargetFindings;
import dev.sparkvet.analyzer.findings.ReportedFindings;
import dev.sparkvet.analyzer.findings.fix.Rewrites;
import dev.sparkvet.analyzer.findings.suppression.SuppressionComments;
import dev.sparkvet.analyzer.io.Diagnostics;
import dev.sparkvet.analyzer.io.FileOverlay;
import dev.sparkvet.analyzer.io.Problems;
import dev.sparkvet.analyzer.io.UsageException;
import dev.sparkvet.analyzer.model.Target;
import dev.sparkvet.analyzer.model.build.ResolvedModule;
import dev.sparkvet.analyzer.platform.index.RuntimeChoice;
import dev.sparkvet.analyzer.project.CheckOptions;
import dev.sparkvet.analyzer.project.FileKind;
import dev.sparkvet.analyzer.project.Input;
import dev.sparkvet.analyzer.project.InputFinder;
import dev.sparkvet.analyzer.project.ProjectCache;
import dev.sparkvet.analyzer.project.output.BuildOutputs;
import dev.sparkvet.analyzer.project.output.SourceMatcher;
import dev.sparkvet.analyzer.project.unit.LoadedUnits;
import dev.sparkvet.analyzer.project.unit.OpenJars;
import dev.sparkvet.analyzer.project.unit.UnitReader;
import dev.sparkvet.analyzer.read.source.SourceReader;
import dev.sparkvet.analyzer.rule.Edit;
import dev.sparkvet.analyzer.rule.Finding;
import dev.sparkvet.analyzer.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Checks jobs, and keeps what it has read for the next check. It never runs their code or their
 * builds, and opens no connection. Only {@link #cancel} may be called while a check runs.
 */
public final class Session {
  private static final List<String> SETTINGS_FILES =
      List.of(Configuration.FILE_NAME, ".gitignore", ".mvn/maven.config");

  private final List<Rule> rules;
  private final ProjectCache cache = new ProjectCache();
  private volatile boolean cancelled;

  public Session(List<Rule> rules) {
    this.rules = List.copyOf(rules);
  }

  /**
   * Loads the parsers and the index that files of these names need. A front end can do so while it
   * starts.
   */
  public static void prepareFor(List<String> fileNames) {
    if (fileNames.stream().anyMatch(name -> name.endsWith(".jar"))) {
      RuntimeChoice.prepare();
    }
    SourceReader.loadParsersFor(fileNames);
  }

  /** From now on the file has this content, whatever is on disk. The path is absolute. */
  public void setContent(Path file, byte[] content) {
    cache.overlay().put(file, content);
    cache.forget(file);
  }

  /** Goes back to the file on disk. */
  public void dropContent(Path file) {
    cache.overlay().remove(file);
    cache.forget(file);
  }

  /** Says that a file or folder was changed, made or deleted on disk. */
  public void forget(Path path) {
    cache.forget(path);
  }

  /** Makes the check that is running throw {@link CancellationException} soon. */
  public void cancel() {
    cancelled = true;
  }

  /**
   * Reads the request's paths and runs the rules on them.
   *
   * @throws UsageException for a missing path, an unknown rule, bad configuration, or a folder with
   *     nothing to check
   */
  public Result check(Request request) {
    cancelled = false;
    CheckOptions options = request.options(rules);
    Diagnostics diagnostics =
        new Diagnostics(request.workingFolder(), request.progress(), () -> cancelled);
    FileOverlay overlay = cache.overlay();
    cache.begin(options.overrides().cacheFolder().orElse(null));
    cache.readBuildsAs(request.resolved().map(ResolvedModule::invocation).orElse(null));
    List<Input> found =
        new InputFinder(cache, options, diagnostics)
            .find().stream().filter(request::wants).toList();
    SourceMatcher matcher = new SourceMatcher(found, overlay);
    LoadedUnits read;
    RuleResults results;
    ReportedFindings verdict;
    Target from = options.overrides().from().orElse(null);
    PreviousTargetFindings known = new PreviousTargetFindings(List.of());
    List<Finding> findings;
    try (OpenJars jars = new OpenJars(options, diagnostics.problems())) {
      List<Input> inputs = BuildOutputs.addTo(found, options, diagnostics, jars, matcher);
      read = new UnitReader(options, diagnostics, jars, inputs).read(LibraryCallGraph::search);
      refuseToCallNothingClean(read, options, diagnostics);
      results = RuleRunner.run(read.units(), options, overlay, diagnostics);
      Coverage coverage = new Coverage(options, diagnostics, inputs, read.units(), results);
      verdict =
          ReportedFindings.of(
              options,
              diagnostics,
              request.reporting(),
              overlay,
              coverage,
              matcher,
              results.rawFindings());
      findings =
          jars.resolved()
              .map(LibraryOrigins::new)
              .map(origins -> verdict.findings().stream().map(origins::addTo).toList())
              .orElse(verdict.findings());
      if (from != null) {
        // Only a rule that reports on the new target has anything to leave out.
        Set<String> ids = findings.stream().map(Finding::ruleId).collect(toSet());
        CheckOptions before =
            options
                .before(from)
                .withOnly(rules.stream().filter(rule -> ids.contains(rule.info().id())).toList());
        known =
            new PreviousTargetFindings(
                RuleRunner.run(read.units(), before, overlay, diagnostics.discarding())
                    .rawFindings());
      }
    }
    List<Finding> added = findings.stream().filter(known::lacks).toList();
    return new Result(
        added,
        diagnostics.problems().sorted(),
        results.targets(),
        Stream.concat(diagnostics.notes().stream(), results.needs().stream()).toList(),
        new Result.Counts(
            read.files(),
            read.jars(),
            read.ownClasses(),
            read.skippedClasses(),
            verdict.suppressed(),
            verdict.baselined()),
        options.ruleSet().rules(),
        from == null ? null : Move.of(from, added, findings.size() - added.size()));
  }

  /** The fixes that these findings offer, applied to the files as this session sees them. */
  public Fixes fixes(List<Finding> findings) {
    try {
      return new Fixes(Rewrites.of(findings, cache.overlay()));
    } catch (IOException e) {
      throw new UsageException("a file to fix can no longer be read: " + Problems.describe(e));
    }
  }

  /** The comment that accepts a finding. Empty where no comment can stand. */
  public Optional<Edit> suppression(Finding finding) {
    return SuppressionComments.accepting(finding, cache.overlay());
  }

  /** Tells whether the text of its file, as it is now, accepts a finding. */
  public Predicate<Finding> suppressedNow() {
    return SuppressionComments.acceptedIn(cache.overlay());
  }

  /** Whether a change to this file can change the result of the request. It may be deleted. */
  public boolean mayRead(Request request, Path file) {
    return FileKind.of(file) != FileKind.UNKNOWN
        || SETTINGS_FILES.stream().anyMatch(file::endsWith)
        || request.namesSettings(file, rules);
  }

  private static void refuseToCallNothingClean(
      LoadedUnits read, CheckOptions options, Diagnostics diagnostics) {
    boolean isLeftOutOfABuild =
        options
            .overrides()
            .resolved()
            .filter(
                module ->
                    module.aggregate() || options.configuration().excludes(module.directory()))
            .isPresent();
    if (read.isEmpty()
        && !isLeftOutOfABuild
        && diagnostics.problems().sorted().isEmpty()
        && options.paths().stream().anyMatch(Files::isDirectory)) {
      throw new UsageException(
          "nothing to check: found no job source, class, JAR, build file or job spec;"
              + " tests, libraries and untracked files that git ignores are checked only when named");
    }
  }
}
