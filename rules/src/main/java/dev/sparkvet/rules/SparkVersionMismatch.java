package dev.sparkvet.rules;

import static java.util.Objects.requireNonNull;

import com.google.auto.service.AutoService;
import dev.sparkvet.analyzer.facts.BuildModule;
import dev.sparkvet.analyzer.facts.BuildValue;
import dev.sparkvet.analyzer.facts.CompiledCode;
import dev.sparkvet.analyzer.facts.Coordinates;
import dev.sparkvet.analyzer.facts.Dependency;
import dev.sparkvet.analyzer.facts.Located;
import dev.sparkvet.analyzer.facts.Location;
import dev.sparkvet.analyzer.facts.UnknownValue;
import dev.sparkvet.analyzer.input.DataFiles;
import dev.sparkvet.analyzer.rule.Facts;
import dev.sparkvet.analyzer.rule.Findings;
import dev.sparkvet.analyzer.rule.Report;
import dev.sparkvet.analyzer.rule.Rule;
import dev.sparkvet.analyzer.rule.RuleInfo;
import dev.sparkvet.analyzer.rule.Severity;
import dev.sparkvet.analyzer.target.ProvidedLibraries;
import dev.sparkvet.analyzer.target.ProvidedLibraries.Kind;
import dev.sparkvet.analyzer.target.Target;
import dev.sparkvet.analyzer.target.Targets;
import dev.sparkvet.analyzer.target.Version;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reports a job that is built for another Spark than the target's, or for a newer client. */
@AutoService(Rule.class)
public final class SparkVersionMismatch implements Rule {
  private static final RuleInfo INFO =
      RuleInfo.of("spark-version-mismatch", Severity.ERROR, Severity.ERROR);
  private static final Pattern SPARK_IN_NAME =
      Pattern.compile("spark[a-z-]*([2-9]\\.\\d)(?:-bundle)?_\\d");

  /** The parts of a job whose versions are set together, so that each gets one finding. */
  private enum Part {
    SPARK,
    SPARK_CONNECT,
    DATABRICKS_CONNECT,
    /** Such as {@code iceberg-spark-runtime-3.5_2.12}. */
    NAMED_CONNECTOR
  }

  /** What is wrong with a version, and the version that would fit. */
  private record Misfit(
      String subject, String message, String why, boolean certain, String wanted) {
    Report at(Location location) {
      return Report.at(location, subject, message).why(why).warningUnless(certain);
    }
  }

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public void check(Facts facts, Findings findings) {
    if (facts.isBesideTheJobs()) {
      return;
    }
    facts
        .moduleUnderCheck()
        .filter(module -> !module.aggregate())
        .ifPresent(module -> checkBuild(module, facts.target(), findings));
    facts.compiled().ifPresent(code -> checkArtifacts(code, facts.target(), findings));
  }

  private static void checkBuild(BuildModule module, Target target, Findings findings) {
    Map<Misfit, List<Dependency>> misfits = new LinkedHashMap<>();
    for (Dependency library : module.mainDependencies()) {
      Part part = partOf(library.coordinates()).orElse(null);
      if (part == null || !isComparable(part, target, findings)) {
        continue;
      }
      BuildValue written = library.version();
      if (part == Part.NAMED_CONNECTOR) {
        judge(part, library.coordinates().artifact(), target)
            .map(
                misfit ->
                    misfit
                        .at(library.location())
                        .fix("use the connector's artifact for Spark " + misfit.wanted()))
            .ifPresent(findings::report);
      } else if (written == null) {
        UnknownValue managed =
            new UnknownValue(
                UnknownValue.Kind.VERSION, library.coordinates().artifact(), library.location());
        library
            .unknown(UnknownValue.Kind.VERSION)
            .or(() -> Optional.of(managed).filter(any -> !module.absentPoms().isEmpty()))
            .ifPresentOrElse(
                value -> BuildAdvice.undecided(module, value, findings),
                () -> BuildAdvice.limitedBy(managed, findings));
      } else if (lowest(written.value()).isEmpty()) {
        BuildAdvice.undecided(
            module,
            new UnknownValue(UnknownValue.Kind.VERSION, written.value(), written.location()),
            findings);
      } else if (!written.anyMatch(version -> judge(part, version, target).isEmpty())) {
        misfits
            .computeIfAbsent(
                judge(part, written.value(), target).orElseThrow(), misfit -> new ArrayList<>())
            .add(library);
      }
    }
    misfits.forEach(
        (misfit, libraries) -> findings.report(inBuild(module, misfit, libraries, target)));
  }

  private static Report inBuild(
      BuildModule module, Misfit misfit, List<Dependency> libraries, Target target) {
    Set<Location> places = new TreeSet<>();
    Set<String> lines = new LinkedHashSet<>();
    for (Dependency library : libraries) {
      BuildValue written = requireNonNull(library.version());
      places.add(written.location());
      lines.add(BuildAdvice.version(module, library, written, misfit.wanted(), target));
    }
    Report report = misfit.at(places.iterator().next());
    places.stream().skip(1).forEach(place -> report.related(place, "this sets the same version"));
    return report.fix("build against the target's version:\n" + String.join("\n", lines));
  }

  private static void checkArtifacts(CompiledCode code, Target target, Findings findings) {
    Set<Misfit> seen = new HashSet<>();
    for (Located<Coordinates> artifact : code.artifacts()) {
      Coordinates id = artifact.value();
      partOf(id)
          .filter(part -> isComparable(part, target, findings))
          .flatMap(
              part ->
                  judge(
                      part,
                      part == Part.NAMED_CONNECTOR
                          ? id.artifact()
                          : Objects.toString(id.version(), ""),
                      target))
          .filter(seen::add)
          .map(
              misfit ->
                  misfit
                      .at(artifact.location())
                      .fix(
                          "build the JAR again with `%s` for %s"
                              .formatted(id.artifact(), misfit.wanted())))
          .ifPresent(findings::report);
    }
  }

  private static Optional<Part> partOf(Coordinates library) {
    Kind kind = ProvidedLibraries.STOCK.kindOf(library);
    boolean fromSpark = library.isFromSparkProject();
    if (kind == Kind.CONNECT_CLIENT) {
      return Optional.of(fromSpark ? Part.SPARK_CONNECT : Part.DATABRICKS_CONNECT);
    }
    if (fromSpark && kind != Kind.OTHER) {
      return Optional.of(Part.SPARK);
    }
    return Optional.of(Part.NAMED_CONNECTOR)
        .filter(part -> SPARK_IN_NAME.matcher(library.artifact()).find());
  }

  private static boolean isComparable(Part part, Target target, Findings findings) {
    if (part == Part.DATABRICKS_CONNECT && !target.isDatabricks()) {
      return false;
    }
    Optional<Target> runtime = runtimeOf(target);
    boolean known =
        runtime.map(part == Part.DATABRICKS_CONNECT ? Target::release : Target::spark).isPresent();
    if (!known) {
      findings.needs(
          target.release() == null
              ? BuildAdvice.RUNTIME_VERSION
              : "the Spark version of " + target.id() + ", which is not in the catalogue");
    }
    return known;
  }

  /** A job on serverless compute links against the Connect client of one Databricks Runtime. */
  private static Optional<Target> runtimeOf(Target target) {
    if (!target.id().startsWith("serverless")) {
      return Optional.of(target);
    }
    return DataFiles.rows(SparkVersionMismatch.class, "serverless-clients.tsv").stream()
        .filter(row -> row.get(0).equals(target.id()))
        .findFirst()
        .flatMap(row -> Targets.find(row.get(1)));
  }

  private static Optional<Misfit> judge(Part part, String text, Target target) {
    Target runtime = runtimeOf(target).orElseThrow();
    Matcher name = SPARK_IN_NAME.matcher(text);
    return lowest(part == Part.NAMED_CONNECTOR && name.find() ? name.group(1) : text)
        .flatMap(
            built ->
                part == Part.DATABRICKS_CONNECT
                    ? judgeClient(built, runtime, target)
                    : judgeSpark(part, text, built, requireNonNull(runtime.spark()), target));
  }

  private static Optional<Misfit> judgeSpark(
      Part part, String text, Version built, Version spark, Target target) {
    boolean otherMajor = built.major() != spark.major();
    boolean newer = !spark.isAtLeast(built.major(), built.minor());
    if (!otherMajor && !newer) {
      return Optional.empty();
    }
    boolean named = part == Part.NAMED_CONNECTOR;
    String what = named ? "`" + text + "`" : part == Part.SPARK ? "the job" : "the Connect client";
    // An open range may well resolve to a version that fits.
    boolean certain =
        part == Part.SPARK_CONNECT
            ? newer
            : otherMajor && !named && (newer || !text.matches("[\\[(].*"));
    return Optional.of(
        new Misfit(
            named ? text.replaceFirst("-?\\d.*", "") : "Spark version",
            "%s is built for Spark %s, but %s runs Spark %s"
                .formatted(what, built.majorMinor(), target.id(), spark.majorMinor()),
            otherMajor
                ? "major releases change signatures, so the job can fail with `NoSuchMethodError`"
                : "a call to anything that the newer release added fails with `NoSuchMethodError`",
            certain,
            named ? spark.majorMinor() : spark.toString()));
  }

  private static Optional<Misfit> judgeClient(Version client, Target runtime, Target target) {
    Version release = requireNonNull(runtime.release());
    // A runtime such as dbr-18 takes its minor releases as updates.
    boolean newer =
        !release.isAtLeast(
            client.major(), runtime.id().matches("dbr-\\d+\\..*") ? client.minor() : 0);
    Optional<Version> clientSpark =
        Targets.find(client.majorMinor() + ".x-scala2.12").map(Target::spark);
    Version spark = runtime.spark();
    boolean olderSpark =
        spark != null && clientSpark.filter(version -> version.major() < spark.major()).isPresent();
    if (!newer && !olderSpark) {
      return Optional.empty();
    }
    return Optional.of(
        new Misfit(
            "Databricks Connect version",
            "Databricks Connect %s is %s than %s"
                .formatted(
                    client.majorMinor(), newer ? "newer" : "for an older Spark major", target.id()),
            newer
                ? "the client needs a runtime of at least its own version"
                : "on the compute, the job links against the runtime's own Spark, whose signatures differ",
            newer,
            release.majorMinor() + ".0"));
  }

  /** A version, or the lower end of a range. */
  private static Optional<Version> lowest(String text) {
    return Version.parse(text.replaceFirst("^[\\[(]\\s*", ""));
  }
}
