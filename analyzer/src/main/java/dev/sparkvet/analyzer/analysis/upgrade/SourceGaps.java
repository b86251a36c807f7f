package dev.sparkvet.analyzer.analysis.upgrade;

import dev.sparkvet.analyzer.io.FileOverlay;
import dev.sparkvet.analyzer.io.PathNames;
import dev.sparkvet.analyzer.model.code.ApiMention;
import dev.sparkvet.analyzer.model.code.ApiMention.Form;
import dev.sparkvet.analyzer.model.code.ClassInfo;
import dev.sparkvet.analyzer.model.linkage.ApiGap;
import dev.sparkvet.analyzer.model.linkage.ApiGap.Doubt;
import dev.sparkvet.analyzer.model.linkage.ApiGap.Kind;
import dev.sparkvet.analyzer.platform.ApiChange;
import dev.sparkvet.analyzer.project.unit.SourceUnit;
import dev.sparkvet.analyzer.read.jvm.ClassMember;
import dev.sparkvet.analyzer.read.jvm.JvmClass;
import dev.sparkvet.analyzer.read.source.index.SourceParsers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the imports and typed uses in source that the target lacks, by name alone. */
final class SourceGaps {
  private static final Pattern VERSION_FOLDER =
      Pattern.compile("(?i).*(scala|spark)[-_]?(\\d[\\d._]*+).*");
  private static final Pattern FOREIGN_WILDCARD =
      Pattern.compile(
          "import\\s++(?!scala\\.|java\\.|org\\.apache\\.spark\\.)[\\w.]+(?<!implicits)\\._");
  private static final Pattern CLASS_NAME = Pattern.compile("\\b[A-Z]\\w++");

  private final SourceUnit unit;
  private final ApiComparison api;
  private final boolean leavesOldScala;
  private final FileOverlay overlay;
  private final Map<String, Boolean> declaredInJob = new HashMap<>();

  SourceGaps(SourceUnit unit, ApiComparison api, boolean leavesOldScala, FileOverlay overlay) {
    this.unit = unit;
    this.api = api;
    this.leavesOldScala = leavesOldScala;
    this.overlay = overlay;
  }

  List<ApiGap> find() {
    List<Path> files = unit.files().stream().filter(file -> !isForOneVersion(file)).toList();
    return unit.module().sources().mentionsIn(files, new SparkSignatures(api)).stream()
        .flatMap(mention -> gapOf(mention).stream())
        .toList();
  }

  /**
   * A folder such as {@code src/main/scala-2.12} is compiled only for the version that it names.
   */
  private boolean isForOneVersion(Path file) {
    boolean isUnderSrc = false;
    for (Path name : PathNames.relative(unit.module().directory(), file)) {
      if (isUnderSrc && VERSION_FOLDER.matcher(name.toString()).matches() && !file.endsWith(name)) {
        return true;
      }
      isUnderSrc |= name.toString().equals("src");
    }
    return false;
  }

  private Optional<ApiGap> gapOf(ApiMention mention) {
    String owner = mention.owner();
    String name = mention.name();
    if (ApiComparison.isScalasOwn(owner)) {
      return leavesOldScala ? inScala(mention) : Optional.empty();
    } else if (mention.form() == Form.IMPORT_THROUGH) {
      return api.unstablePath(mention);
    } else if (mention.form() == Form.PATTERN) {
      return absentClass(owner, mention).or(() -> otherFields(mention));
    } else if (mention.form() != Form.IMPORT) {
      return absentClass(owner, mention).or(() -> absentMember(mention));
    } else if (name.isEmpty()) {
      return absentClass(owner, mention).or(() -> absentPackage(mention));
    }
    return absentClass(owner, mention)
        .or(() -> absentClass(owner + "." + name, mention))
        .or(() -> absentMember(mention));
  }

  private Optional<ApiGap> inScala(ApiMention mention) {
    String name = mention.name();
    if ((mention.owner().startsWith("scala.Predef.") && mayBeImported(mention))
        || (mention.form() == Form.VIEW_LACKS && isDeclaredInJob(name))) {
      return Optional.empty();
    } else if (Set.of(Form.VIEW_AS_MAP, Form.VIEW_LACKS, Form.MUTABLE_AS_SEQ, Form.MUTABLE_INSIDE)
        .contains(mention.form())) {
      return Optional.of(
          ApiComparison.inScala(
              Kind.COLLECTION_TYPE, mention.owner(), name, "", Doubt.NONE, mention));
    } else if (mention.form() == Form.EMPTY_INFIX
        || mention.form() == Form.EMPTY_INFIX_OF_UNKNOWN) {
      Doubt doubt = mention.form() == Form.EMPTY_INFIX ? Doubt.NONE : Doubt.UNKNOWN_METHOD;
      return Optional.of(
          ApiComparison.inScala(Kind.SYNTAX, mention.owner(), name, "", doubt, mention));
    } else if (name.equals("to") && mention.owner().equals("scala.collection")) {
      return Optional.of(
          ApiComparison.inScala(Kind.PARAMETERS, mention.owner(), name, "", Doubt.NONE, mention));
    }
    return ApiComparison.ofScala(mention.owner(), name, mention)
        .or(
            () ->
                mention.form() == Form.IMPORT
                    ? ApiComparison.ofScala(mention.owner() + "." + name, "", mention)
                    : Optional.empty())
        .filter(gap -> gap.kind() == Kind.CLASS || !isDeclaredInJob(name));
  }

  /** A library that is not at hand may have a class of the same name, such as {@code Pair}. */
  private boolean mayBeImported(ApiMention mention) {
    return FOREIGN_WILDCARD.matcher(overlay.readOrEmpty(mention.site().location().file())).find();
  }

  private Optional<ApiGap> absentClass(String type, ApiMention mention) {
    if (api.now().stream().anyMatch(now -> !now.named(type).isEmpty())) {
      return Optional.empty();
    } else if (ApiComparison.STRATEGY.equals(type)) {
      return api.sinceSpark4(Kind.CLASS, type, "", mention);
    }
    for (ApiClasses other : api.others()) {
      List<JvmClass> found = other.named(type);
      if (!found.isEmpty() && !unit.declares(type) && !isValueNow(type)) {
        return api.gap(Kind.CLASS, type, "", other, found.get(0), mention);
      }
    }
    return Optional.empty();
  }

  /** A pattern must have a part for each field of a case class, even one with a default. */
  private Optional<ApiGap> otherFields(ApiMention pattern) {
    String type = pattern.owner();
    int parts = pattern.argumentLists();
    return api.now().stream().map(now -> now.fieldsOf(type)).anyMatch(n -> n == parts || n == 0)
        ? Optional.empty()
        : api.others().stream()
            .filter(other -> other.fieldsOf(type) == parts && parts > 0)
            .findFirst()
            .flatMap(
                other ->
                    api.gap(Kind.PARAMETERS, type, "", other, other.named(type).get(0), pattern));
  }

  /** A nested object may have become an inherited one, or a value. */
  private boolean isValueNow(String type) {
    String outer = ClassInfo.packageOf(type);
    return api.now().stream()
        .anyMatch(
            now ->
                Stream.of(outer, outer + ".package")
                    .anyMatch(
                        holder -> !now.members(holder, ClassInfo.simpleNameOf(type)).isEmpty()));
  }

  /** The index lists no packages, so one is judged by the classes of it that the file names. */
  private Optional<ApiGap> absentPackage(ApiMention mention) {
    if (ApiChange.of(mention.owner(), "").isEmpty()
        || mention.owner().startsWith(ApiComparison.SPARK)) {
      return Optional.empty();
    }
    return CLASS_NAME
        .matcher(overlay.readOrEmpty(mention.site().location().file()))
        .results()
        .map(MatchResult::group)
        .distinct()
        .flatMap(word -> absentClass(mention.owner() + "." + word, mention).stream())
        .findFirst();
  }

  private Optional<ApiGap> absentMember(ApiMention mention) {
    String type = mention.owner();
    String name = mention.name();
    if (name.isEmpty() || !Character.isLetter(name.charAt(0))) {
      return Optional.empty();
    }
    for (ApiClasses now : api.now()) {
      List<JvmClass> found = now.named(type);
      if (found.isEmpty()
          || !found.stream().allMatch(now::showsAllOf)
          || !now.members(type, name).isEmpty()
          || !now.named(type + "." + name).isEmpty()) {
        return Optional.empty();
      }
    }
    for (ApiClasses other : api.others()) {
      List<ClassMember> old = other.members(type, name);
      if (!old.isEmpty()) {
        return old.stream().anyMatch(ApiClasses::isOfScala) || mayBeAdded(mention)
            ? Optional.empty()
            : api.gap(Kind.MEMBER, type, name, other, old.get(0).owner(), mention);
      }
    }
    return Optional.empty();
  }

  /** Spark's classic classes have the old members, and an implicit class of the job may add one. */
  private boolean mayBeAdded(ApiMention mention) {
    Path file = mention.site().location().file();
    return overlay.readOrEmpty(file).contains("sql.classic")
        || (!SourceParsers.isJava(file) && isDeclaredInJob(mention.name()));
  }

  private boolean isDeclaredInJob(String member) {
    return declaredInJob.computeIfAbsent(
        member,
        key -> {
          Pattern declaration = Pattern.compile("\\bdef\\s++" + Pattern.quote(key) + "(?!\\w)");
          return unit.module()
              .jobSources()
              .map(overlay::readOrEmpty)
              .anyMatch(
                  text ->
                      (text.contains("implicit class")
                              || text.contains("extension")
                              || text.contains("implicit def"))
                          && declaration.matcher(text).find());
        });
  }
}
