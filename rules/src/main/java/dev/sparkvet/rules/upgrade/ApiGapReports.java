package dev.sparkvet.rules.upgrade;

import dev.sparkvet.analyzer.io.Location;
import dev.sparkvet.analyzer.model.CodeSite;
import dev.sparkvet.analyzer.model.MethodId;
import dev.sparkvet.analyzer.model.code.ApiMention.Form;
import dev.sparkvet.analyzer.model.code.ClassInfo;
import dev.sparkvet.analyzer.model.linkage.ApiGap;
import dev.sparkvet.analyzer.model.linkage.ApiGap.Doubt;
import dev.sparkvet.analyzer.model.linkage.ApiGap.Kind;
import dev.sparkvet.analyzer.platform.ApiChange;
import dev.sparkvet.analyzer.rule.Facts;
import dev.sparkvet.analyzer.rule.Findings;
import dev.sparkvet.analyzer.rule.Report;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Words the API that own code uses and the target lacks, with what to use in its place. */
public final class ApiGapReports {
  private ApiGapReports() {}

  public static void ofClasses(Facts facts, Findings findings) {
    report(facts, findings, gap -> gap.kind() == Kind.CLASS);
  }

  public static void ofMembers(Facts facts, Findings findings) {
    report(facts, findings, gap -> gap.kind() != Kind.CLASS);
  }

  private static void report(Facts facts, Findings findings, Predicate<ApiGap> wanted) {
    List<ApiGap> gaps = facts.move().gaps().stream().filter(wanted).toList();
    if (gaps.isEmpty()) {
      return;
    }
    Set<List<Object>> seen = new HashSet<>();
    for (ApiGap gap : gaps) {
      CodeSite site = gap.mention().site();
      // Each collection has an edit of its own; anything else is said once for a line.
      Location place =
          gap.kind() == Kind.COLLECTION_TYPE
              ? site.location()
              : site.location().atLine(site.location().line());
      if (seen.add(List.of(place, subject(gap)))) {
        findings.report(
            Report.at(site, subject(gap), message(gap))
                .why(why(gap))
                .fix(fix(gap))
                .fixedBy(code -> ApiGapEdits.of(gap, code))
                .warningUnless(gap.doubt() == Doubt.NONE));
      }
    }
  }

  /** Whether a gap is reported at this place, so that the linker's finding would repeat it. */
  public static boolean covers(Facts facts, CodeSite site) {
    return facts.move().gaps().stream()
        .anyMatch(
            gap ->
                gap.doubt() == Doubt.NONE
                    && gap.mention().site().location().equals(site.location()));
  }

  private static String subject(ApiGap gap) {
    Form form = gap.mention().form();
    boolean isImport =
        form == Form.IMPORT
            || (form == Form.IMPORT_THROUGH && !gap.mention().site().location().isCompiled());
    return (isImport ? "import " : "") + nameOf(gap);
  }

  private static String nameOf(ApiGap gap) {
    if (gap.member().isEmpty()) {
      return gap.owner();
    }
    return gap.owner().startsWith("scala.collection")
        ? gap.member()
        : new MethodId(gap.owner(), gap.member()).shortName();
  }

  private static String message(ApiGap gap) {
    String name = nameOf(gap);
    Form form = gap.mention().form();
    if (form == Form.IMPORT_THROUGH) {
      return "%s allows no import through `%s`".formatted(gap.library(), name);
    } else if (form == Form.PATTERN && gap.kind() == Kind.PARAMETERS) {
      return "this pattern does not fit the fields of `%s` in %s"
          .formatted(ClassInfo.simpleNameOf(name), gap.library());
    } else if (form == Form.VIEW_LACKS) {
      return "in Scala 2.13 the result of `mapValues` or `filterKeys` is a view, and this one has no `%s`"
          .formatted(name);
    } else if (form == Form.MUTABLE_INSIDE) {
      return "in Scala 2.13 `Seq` is immutable, and this holds a sequence that is not";
    }
    return switch (gap.kind()) {
      case CLASS, MEMBER -> "%s has no `%s`".formatted(gap.library(), name);
      case PARAMETERS -> "`%s` takes other arguments in %s".formatted(name, gap.library());
      case SYNTAX -> "in Scala 2.13 `x %s()` passes `()` as an argument".formatted(name);
      case COLLECTION_TYPE ->
          gap.mention().form() == Form.VIEW_AS_MAP
              ? "in Scala 2.13 the result of `%s` is a view, not a `Map`"
                  .formatted(
                      name.equals("filterKeys") || name.equals("mapValues")
                          ? name
                          : "mapValues` or `filterKeys")
              : "in Scala 2.13 `Seq` is immutable, and this sequence is not";
    };
  }

  private static String why(ApiGap gap) {
    return switch (gap.doubt()) {
      case NONE ->
          "the line does not compile for the target, so rebuilding the job does not mend it";
      case OTHER_BUILD ->
          "the line does not compile against the public release; the target's own build may differ";
      case OTHER_LIBRARY ->
          "an older runtime supplied it; the job fails unless one of its libraries brings it";
      case UNKNOWN_METHOD -> "the line does not compile unless the method takes a `Unit`";
      case INFERRED_TYPE ->
          "the line does not compile where a `Map` is expected; the source would show whether one is";
    };
  }

  private static String fix(ApiGap gap) {
    if (gap.mention().form() == Form.PATTERN && gap.kind() == Kind.PARAMETERS) {
      return "match on the type and read its fields by name, which compiles for both releases";
    } else if (gap.kind() == Kind.SYNTAX) {
      return "call it with a dot, as in `x.%s()`".formatted(gap.member());
    } else if (gap.mention().form() == Form.VIEW_LACKS) {
      return "add `.toMap` where the view is made, or `.to(SortedMap)` if its order matters";
    } else if (gap.mention().form() == Form.MUTABLE_INSIDE) {
      return "add `.toSeq` where the inner sequence is made, or expect a `scala.collection.Seq`";
    } else if (gap.kind() == Kind.COLLECTION_TYPE) {
      return gap.mention().form() == Form.VIEW_AS_MAP
          ? "add `.toMap`"
          : "add `.toSeq`, which copies it, or expect a `scala.collection.Seq`";
    } else if (gap.kind() == Kind.PARAMETERS
        && gap.member().equals("to")
        && gap.owner().equals("scala.collection")) {
      return "pass the companion, as in `to(List)` for `to[List]`";
    }
    return ApiChange.of(gap.owner(), gap.member())
        .map(ApiChange::advice)
        .orElseGet(
            () -> {
              if (!gap.successor().isEmpty()) {
                return "use `" + gap.successor() + "`";
              } else if (gap.doubt() == Doubt.OTHER_LIBRARY) {
                return "bundle the version of the library that has it";
              }
              return gap.kind() == Kind.PARAMETERS
                  ? "pass what `%s` takes in %s".formatted(nameOf(gap), gap.library())
                  : "use the public API of %s in its place; no direct replacement is known"
                      .formatted(gap.library());
            });
  }
}
