package dev.sparkvet.rules.startup;

import com.google.auto.service.AutoService;
import dev.sparkvet.analyzer.model.Severity;
import dev.sparkvet.analyzer.model.Target;
import dev.sparkvet.analyzer.model.code.Argument;
import dev.sparkvet.analyzer.model.code.Call;
import dev.sparkvet.analyzer.model.code.CallPattern;
import dev.sparkvet.analyzer.model.code.ClassInfo;
import dev.sparkvet.analyzer.platform.spark.TableFormatCalls;
import dev.sparkvet.analyzer.platform.spark.TracedCalls;
import dev.sparkvet.analyzer.rule.Facts;
import dev.sparkvet.analyzer.rule.Findings;
import dev.sparkvet.analyzer.rule.Report;
import dev.sparkvet.analyzer.rule.Rule;
import dev.sparkvet.analyzer.rule.RuleInfo;
import dev.sparkvet.rules.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reports what a job uses without the setting that makes it work. */
@AutoService(Rule.class)
public final class SettingMissing implements Rule {
  private static final String SQL = "org.apache.spark.sql.";
  private static final String EXTENSIONS = "spark.sql.extensions";
  private static final String DELTA = "io.delta.sql.DeltaSparkSessionExtension";
  private static final String CATALOG = "spark.sql.catalog.spark_catalog";
  private static final String ICEBERG =
      "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions";
  private static final RuleInfo INFO =
      RuleInfo.of("setting-missing", Severity.ERROR).watching(patterns());

  private static List<CallPattern> patterns() {
    List<CallPattern> patterns = new ArrayList<>(TracedCalls.STATEMENTS);
    for (String owner : List.of("DataFrameReader", "DataFrameWriter")) {
      patterns.add(CallPattern.methods(SQL + owner, "option", "options", "jdbc"));
    }
    patterns.add(CallPattern.methods(SQL + "SparkSession.Builder", "config"));
    patterns.add(CallPattern.methods(SparkTypes.CONF, "set"));
    patterns.addAll(TableFormatCalls.CALLS);
    return patterns;
  }

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public void check(Facts facts, Findings findings) {
    List<Call> calls = facts.code().calls();
    if (calls.isEmpty()) {
      return;
    }
    calls.stream()
        .filter(call -> isSetting(call, "spark.kryo.registrationRequired"))
        .filter(
            call ->
                call.argument(1, "value")
                    .map(Argument::constant)
                    .map(String::valueOf)
                    .orElse("")
                    .equalsIgnoreCase("true"))
        .filter(call -> registersNothing(facts))
        .forEach(call -> findings.report(kryo(call)));
    // A private build of Spark brings table formats and drivers, and loads the job's JAR its own
    // way.
    if (!facts.target().runsStockSpark()) {
      return;
    }
    for (Call call : calls) {
      if (call.target().name().matches("option|jdbc")) {
        UnnamedJdbcDrivers.check(call, facts).ifPresent(findings::report);
      }
    }
    checkDelta(facts).ifPresent(findings::report);
    firstWithout(ICEBERG, call -> needsIcebergExtension(call, facts.target()), facts)
        .ifPresent(call -> findings.report(iceberg(call)));
  }

  /** Any use of Delta needs a session catalog. Only its commands need the extension. */
  private static Optional<Report> checkDelta(Facts facts) {
    Optional<Call> first =
        facts.code().calls().stream().filter(TableFormatCalls::usesDelta).findFirst();
    if (first.isEmpty()) {
      return Optional.empty();
    } else if (isSet(CATALOG, facts) || isSet("DeltaCatalog", facts)) {
      return firstWithout(
              DELTA,
              call ->
                  TableFormatCalls.isDeltaStatement(call) || TableFormatCalls.isOfDeltaTable(call),
              facts)
          .map(call -> delta(call, "extension"));
    }
    String missing =
        isSet(ClassInfo.simpleNameOf(DELTA), facts) ? "catalog" : "extension and catalog";
    return first.filter(call -> makesLocalSession(facts)).map(call -> delta(call, missing));
  }

  private static boolean isSetting(Call call, String key) {
    return call.target().name().matches("set|config") && call.text(0, "key").chars().equals(key);
  }

  private static boolean isSet(String word, Facts facts) {
    return facts.task().filter(task -> task.sparkConf().toString().contains(word)).isPresent()
        || facts.code().job().mentions(word);
  }

  /** Datasets have encoders, and leave Kryo alone. */
  private static boolean registersNothing(Facts facts) {
    return isSet("KryoSerializer", facts)
        && Stream.of(
                "registerKryoClasses", "kryo.registrator", "classesToRegister", "KryoRegistrator")
            .noneMatch(word -> isSet(word, facts))
        && Stream.of("parallelize", "RDD", ".rdd", "broadcast", "textFile")
            .anyMatch(facts.code().job()::mentions);
  }

  /**
   * The first call that needs the extension, if the job makes a local session and never names it.
   */
  private static Optional<Call> firstWithout(
      String extension, Predicate<Call> needsIt, Facts facts) {
    return facts.code().calls().stream()
        .filter(needsIt)
        .findFirst()
        .filter(
            first -> !isSet(ClassInfo.simpleNameOf(extension), facts) && makesLocalSession(facts));
  }

  /** It does not count if its extensions cannot be worked out. */
  private static boolean makesLocalSession(Facts facts) {
    return facts.code().job().mentions("getOrCreate")
        && Stream.of("DatabricksSession", "sc://", "spark.remote")
            .noneMatch(word -> isSet(word, facts))
        && facts.code().calls().stream()
            .filter(call -> isSetting(call, EXTENSIONS))
            .allMatch(call -> call.text(1, "value").constant().isPresent());
  }

  private static boolean needsIcebergExtension(Call call, Target target) {
    // Spark 4 calls procedures itself.
    boolean lacksCall = target.spark() != null && !target.spark().isAtLeast(4, 0);
    return TableFormatCalls.isIcebergDdl(call)
        || (lacksCall && TableFormatCalls.isIcebergProcedure(call));
  }

  private static Report kryo(Call call) {
    return Report.at(
            call.site(),
            "kryo",
            "Kryo is told to refuse unregistered classes, and the job registers none")
        .why("a task that sends one of the job's objects fails with `Class is not registered`")
        .fix("pass each class, and the class of an array of it, to `SparkConf.registerKryoClasses`")
        .warning();
  }

  private static Report delta(Call call, String missing) {
    return Report.at(call.site(), "delta", "the job uses Delta, and does not set its " + missing)
        .why(
            "unless the cluster sets it, the job fails with"
                + " `DELTA_CONFIGURE_SPARK_SESSION_WITH_EXTENSION_AND_CATALOG`")
        .fix(
            "set these as the session is built:\n%s=%s\n".formatted(EXTENSIONS, DELTA)
                + CATALOG
                + "=org.apache.spark.sql.delta.catalog.DeltaCatalog")
        .warning();
  }

  private static Report iceberg(Call call) {
    return Report.at(
            call.site(),
            "iceberg",
            "this statement needs Iceberg's extension, which the job does not set")
        .why("unless the cluster sets it, the job fails with `PARSE_SYNTAX_ERROR`")
        .fix("set this as the session is built:\n%s=%s".formatted(EXTENSIONS, ICEBERG))
        .warning();
  }
}
