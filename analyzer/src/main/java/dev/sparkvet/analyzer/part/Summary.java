package dev.sparkvet.analyzer.part;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sparkvet.analyzer.Result;
import dev.sparkvet.analyzer.Result.TargetUse;
import dev.sparkvet.analyzer.input.PathNames;
import dev.sparkvet.analyzer.target.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Gathers what the summary says beside the findings. */
public final class Summary {
  private static final int NAMES_SHOWN = 3;

  private final Path workingFolder;
  private final Set<TargetUse> targets = new LinkedHashSet<>();
  private final Set<String> notes = new TreeSet<>();
  private final Map<String, Set<String>> namesByNote = new TreeMap<>();
  private final Map<String, Set<String>> rulesByNeed = new TreeMap<>();
  private int files;
  private int jars;
  private int classes;
  private int skippedClasses;

  Summary(Path workingFolder) {
    this.workingFolder = workingFolder;
  }

  public String shown(Path path) {
    return PathNames.relative(workingFolder, path).toString();
  }

  void countFiles(int more) {
    files += more;
  }

  void countJar() {
    jars++;
  }

  void countClasses(int own, int skipped) {
    classes += own;
    skippedClasses += skipped;
  }

  public boolean hasReadNothing() {
    return files + jars + classes == 0;
  }

  public Result.Counts counts(int suppressed, int baselined) {
    return new Result.Counts(files, jars, classes, skippedClasses, suppressed, baselined);
  }

  public void use(TargetUse use) {
    targets.add(use);
    if (!use.target().catalogued()) {
      note(
          "`%s` is not in this release's catalogue, so its %s unknown"
              .formatted(use.target().id(), unknownOf(use.target())));
    }
  }

  private static String unknownOf(Target target) {
    List<String> unknown = new ArrayList<>();
    if (target.spark() == null) {
      unknown.add("Spark");
    }
    if (target.scalaVersions().isEmpty()) {
      unknown.add("Scala");
    }
    if (target.java() == null) {
      unknown.add("Java");
    }
    return String.join(" and ", unknown) + (unknown.size() == 1 ? " version is" : " versions are");
  }

  public void note(String line) {
    notes.add(line);
  }

  /** A note that many things may share; it ends with the first few of their names. */
  public void note(String line, String name) {
    namesByNote.computeIfAbsent(line, key -> new TreeSet<>()).add(name);
  }

  public void need(String ruleId, String need) {
    rulesByNeed.computeIfAbsent(need, key -> new TreeSet<>()).add(ruleId);
  }

  /** Each target once, however many parts chose it. */
  public List<TargetUse> targets() {
    return targets.stream()
        .collect(groupingBy(use -> use.target().label(), TreeMap::new, toList()))
        .values()
        .stream()
        .map(uses -> new TargetUse(uses.get(0).target(), originOf(uses)))
        .toList();
  }

  private static String originOf(List<TargetUse> uses) {
    List<String> all = uses.stream().map(TargetUse::origin).distinct().sorted().toList();
    // An origin that goes on to say what it overrides covers the bare one.
    List<String> origins =
        all.stream()
            .filter(origin -> all.stream().noneMatch(other -> other.startsWith(origin + ",")))
            .toList();
    return origins.size() == 1
        ? origins.get(0)
        : firstFew(
            origins.stream().map(origin -> origin.isEmpty() ? "the default" : origin).toList(),
            "; ");
  }

  private static String firstFew(Collection<String> names, String separator) {
    int more = names.size() - NAMES_SHOWN;
    return names.stream().limit(NAMES_SHOWN).collect(joining(separator))
        + (more > 0 ? " and " + more + " more" : "");
  }

  public List<String> notes() {
    List<String> lines = new ArrayList<>(notes);
    namesByNote.forEach((line, names) -> lines.add(line + ": " + firstFew(names, ", ")));
    rulesByNeed.forEach(
        (need, ids) ->
            lines.add(String.join(", ", ids) + (ids.size() == 1 ? " needs " : " need ") + need));
    return lines;
  }
}
