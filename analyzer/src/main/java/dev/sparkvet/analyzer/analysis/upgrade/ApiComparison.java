package dev.sparkvet.analyzer.analysis.upgrade;

import dev.sparkvet.analyzer.io.Lazy;
import dev.sparkvet.analyzer.model.CodeSite;
import dev.sparkvet.analyzer.model.MethodId;
import dev.sparkvet.analyzer.model.Target;
import dev.sparkvet.analyzer.model.Version;
import dev.sparkvet.analyzer.model.build.Coordinates;
import dev.sparkvet.analyzer.model.code.ApiMention;
import dev.sparkvet.analyzer.model.code.ClassInfo;
import dev.sparkvet.analyzer.model.linkage.ApiGap;
import dev.sparkvet.analyzer.model.linkage.ApiGap.Doubt;
import dev.sparkvet.analyzer.model.linkage.ApiGap.Kind;
import dev.sparkvet.analyzer.model.linkage.RuntimeClasses;
import dev.sparkvet.analyzer.model.linkage.RuntimeClasses.Fidelity;
import dev.sparkvet.analyzer.platform.ApiChange;
import dev.sparkvet.analyzer.platform.ScalaVersions;
import dev.sparkvet.analyzer.platform.index.IndexedClasses;
import dev.sparkvet.analyzer.platform.index.IndexedClasses.JarMatch;
import dev.sparkvet.analyzer.platform.index.RuntimeIndex;
import dev.sparkvet.analyzer.read.jvm.JvmClass;
import dev.sparkvet.analyzer.read.jvm.JvmNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The target's API beside that of other releases. Something counts as gone only if another release
 * has it, since what no release has comes from the job's own libraries.
 */
final class ApiComparison {
  static final String SPARK = "org.apache.spark.";

  /** A type alias that Spark 4 moved, which no class file shows. */
  static final String STRATEGY = SPARK + "sql.Strategy";

  private static final List<String> OLDER = List.of("spark-3.5", "spark-3.3");
  private static final String NEWEST = "spark-4.1";
  private static final List<Integer> JAVAS = List.of(8, 11, 17, 21);

  /** A Connect client lacks these by design, which is no change of release. */
  private static final Pattern CLASSIC =
      Pattern.compile(
          "org\\.apache\\.spark\\.(?:SparkContext|rdd|api\\.java|streaming|util|broadcast"
              + "|sql\\.(?:catalyst|execution|internal|util|SQLContext|\\w+#sqlContext))\\b");

  private final Target target;
  private final List<ApiClasses> now = new ArrayList<>();
  private final Supplier<List<ApiClasses>> others;
  private final int java;

  /**
   * Opens nothing of the other releases until the target lacks something.
   *
   * @param left the class paths of the target that the job is leaving
   * @param job the classes that the job brings along
   */
  ApiComparison(
      Target target,
      List<RuntimeClasses> classPaths,
      List<RuntimeClasses> left,
      Function<String, Optional<JvmClass>> job) {
    this.target = target;
    this.java = oldestJavaOf(target);
    RuntimeIndex index = RuntimeIndex.builtIn();
    RuntimeClasses jdk = index.jdk(java).orElseThrow();
    classPaths.forEach(each -> now.add(new ApiClasses(each, jdk, job)));
    this.others =
        new Lazy<>(
            () -> {
              RuntimeClasses oldJdk = index.jdk(JAVAS.get(0)).orElseThrow();
              return Stream.concat(
                      Stream.concat(left.stream(), OLDER.stream().map(ApiComparison::distribution))
                          .map(each -> new ApiClasses(each, oldJdk, job)),
                      Stream.of(new ApiClasses(distribution(NEWEST), jdk, job)))
                  .toList();
            });
  }

  private static RuntimeClasses distribution(String name) {
    RuntimeIndex index = RuntimeIndex.builtIn();
    return new IndexedClasses(index, index.classPath(name).orElseThrow(), JarMatch.EXACT, false);
  }

  /** Plain Spark runs on a choice of Javas. */
  private static int oldestJavaOf(Target target) {
    Version spark = target.spark();
    Integer named = target.java();
    if (named != null && !target.runsStockSpark()) {
      return JAVAS.stream().filter(each -> each <= named).reduce(JAVAS.get(0), Math::max);
    }
    return spark != null && spark.major() >= 4 ? 17 : JAVAS.get(0);
  }

  List<ApiClasses> now() {
    return now;
  }

  List<ApiClasses> others() {
    return others.get();
  }

  List<ApiClasses> older() {
    return others().subList(0, others().size() - 1);
  }

  /** The parsers are a library of their own, whose version each runtime chooses. */
  static boolean isScalasOwn(String dotted) {
    return dotted.startsWith("scala.") && !dotted.startsWith("scala.util.parsing.");
  }

  /** The gap that the table of changes states for Scala's own library. */
  static Optional<ApiGap> ofScala(String owner, String member, ApiMention mention) {
    return ApiChange.of(owner, member)
        .map(
            change ->
                change.isOfMember()
                    ? inScala(Kind.MEMBER, owner, member, "", Doubt.NONE, mention)
                    : inScala(
                        Kind.CLASS, change.name(), "", change.successor(), Doubt.NONE, mention));
  }

  static ApiGap inScala(
      Kind kind, String owner, String member, String successor, Doubt doubt, ApiMention mention) {
    return new ApiGap(kind, owner, member, "Scala 2.13", successor, doubt, mention);
  }

  /**
   * Weighs something that the target lacks.
   *
   * @param holder the class that has it in the other release
   */
  Optional<ApiGap> gap(
      Kind kind,
      String owner,
      String member,
      ApiClasses other,
      JvmClass holder,
      ApiMention mention) {
    boolean isSpark = holder.name.startsWith("org/apache/spark/");
    boolean isJdk = holder.provenance == JvmClass.Provenance.JDK;
    boolean isNewer = !older().contains(other);
    Optional<Coordinates> library = other.runtime().libraryOf(holder.name);
    // A library that is written in Scala keeps old names as aliases, which no class file shows.
    boolean mayBeAlias =
        library.flatMap(id -> ScalaVersions.suffixOf(id.artifact())).isPresent()
            && ApiChange.of(owner, member).isEmpty();
    if ((!isSpark && (isNewer || mayBeAlias))
        || (target.accessMode().usesConnect()
            && CLASSIC.matcher(owner + "#" + member).lookingAt())) {
      return Optional.empty();
    }
    List<Fidelity> fidelities =
        now.stream().map(each -> each.runtime().fidelityOf(holder.name)).toList();
    Doubt doubt = Doubt.NONE;
    if (!isSpark && fidelities.contains(Fidelity.UNKNOWN)) {
      return Optional.empty();
    } else if (!isSpark
        && kind == Kind.CLASS
        && !holder.name.startsWith("sun/")
        && !holder.name.startsWith("java/")) {
      doubt = Doubt.OTHER_LIBRARY;
    } else if (!isJdk
        && (!fidelities.stream().allMatch(Fidelity.EXACT::equals)
            || (isNewer && !target.runsStockSpark()))) {
      doubt = Doubt.OTHER_BUILD;
    } else if (!isSpark && !isJdk) {
      doubt = Doubt.OTHER_LIBRARY;
    }
    String whose =
        isSpark ? sparkName() : isJdk && doubt == Doubt.NONE ? "Java " + java : target.id();
    String successor = kind == Kind.CLASS ? successorOf(owner) : "";
    return Optional.of(new ApiGap(kind, owner, member, whose, successor, doubt, mention));
  }

  /** A compiled call shows that some Spark had the member, though the index lacks that release. */
  Optional<ApiGap> ofUnindexedSpark(String owner, ApiMention mention) {
    ApiClasses classes = now.get(0);
    JvmClass type = classes.load(owner);
    // A class that has become a trait has no constructor, and is extended as before.
    return target.runsStockSpark()
            && mention.owner().startsWith(SPARK)
            && !type.isInJob()
            && !mention.name().equals(MethodId.CONSTRUCTOR)
        ? gap(Kind.MEMBER, mention.owner(), mention.name(), classes, type, mention)
        : Optional.empty();
  }

  /**
   * Spark 4 hides this constructor from all but subclasses, which only Scala's own signature says.
   */
  Optional<ApiGap> protectedInScala(String owner, String key, Supplier<CodeSite> site) {
    if (!owner.equals("org/apache/spark/sql/AnalysisException")
        || !key.startsWith("<init>(Ljava/lang/String;Lscala/Option;")) {
      return Optional.empty();
    }
    ApiMention mention =
        new ApiMention(
            ApiMention.Form.USE, JvmNames.owner(owner), MethodId.CONSTRUCTOR, site.get(), -1);
    return sinceSpark4(Kind.PARAMETERS, mention.owner(), mention.name(), mention)
        .filter(gap -> Objects.toString(mention.site().sourceFile(), "").endsWith(".scala"));
  }

  /**
   * In Spark 4 a session's {@code sqlContext} is no {@code val}, so no import can go through it.
   */
  Optional<ApiGap> unstablePath(ApiMention mention) {
    return sinceSpark4(Kind.MEMBER, mention.owner(), mention.name(), mention);
  }

  /** A gap that only Scala's own signatures show, which the index does not keep. */
  Optional<ApiGap> sinceSpark4(Kind kind, String owner, String member, ApiMention mention) {
    Version spark = target.spark();
    return spark == null || spark.major() < 4
        ? Optional.empty()
        : Optional.of(new ApiGap(kind, owner, member, sparkName(), "", Doubt.NONE, mention));
  }

  private String sparkName() {
    Version spark = target.spark();
    return spark == null ? target.id() : "Spark " + spark.majorMinor();
  }

  /** A class of the same name where the table, or Spark 4's new layout, would put it. */
  private String successorOf(String type) {
    String simple = ClassInfo.simpleNameOf(type);
    return Stream.concat(
            ApiChange.of(type, "")
                .filter(row -> !row.isOfMember())
                .flatMap(row -> row.renamed(type))
                .stream(),
            type.startsWith(SPARK)
                ? Stream.of(
                        SPARK + "sql.classic.",
                        ClassInfo.packageOf(type) + ".runtime.",
                        ClassInfo.packageOf(type) + ".checkpointing.")
                    .map(place -> place + simple)
                : Stream.empty())
        .filter(name -> now.stream().allMatch(each -> !each.named(name).isEmpty()))
        .findFirst()
        .orElse("");
  }
}
