package dev.sparkvet.rules.upgrade;

import dev.sparkvet.analyzer.io.Location;
import dev.sparkvet.analyzer.model.code.ApiMention;
import dev.sparkvet.analyzer.model.code.ClassInfo;
import dev.sparkvet.analyzer.model.linkage.ApiGap;
import dev.sparkvet.analyzer.model.text.SourceTexts;
import dev.sparkvet.analyzer.rule.Edit;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The changes that are mechanical. */
final class ApiGapEdits {
  private static final Pattern FIRST_IMPORT =
      Pattern.compile("(?m)^(?:import|object|class|trait)\\b");
  private static final Pattern ORDERED_MAP =
      Pattern.compile("\\b(?:Sorted|Tree|List|LinkedHash)Map\\b");
  private static final Pattern TO_TYPE = Pattern.compile("to\\[([\\w.]++)]");

  private ApiGapEdits() {}

  static List<Edit> of(ApiGap gap, SourceTexts code) {
    ApiMention mention = gap.mention();
    Location name = mention.site().location();
    return switch (mention.form()) {
      case IMPORT -> ofImport(gap, name, code);
      // `toMap` would lose the order, if the view is of such a map.
      case VIEW_AS_MAP ->
          ORDERED_MAP.matcher(code.text(name.file())).find()
              ? List.of()
              : append(".toMap", mention, code);
      case MUTABLE_AS_SEQ -> append(".toSeq", mention, code);
      case IMPORT_THROUGH -> {
        int at = code.text(name).indexOf(".sqlContext.implicits.");
        yield at < 0
            ? List.of()
            : List.of(Edit.replace(code.within(name, at, at + ".sqlContext".length()), ""));
      }
      case VIEW_LACKS, MUTABLE_INSIDE, PATTERN, EMPTY_INFIX, EMPTY_INFIX_OF_UNKNOWN -> List.of();
      case USE -> {
        if (gap.owner().endsWith(".Dataset") && gap.member().equals("sqlContext")) {
          yield List.of(Edit.before(name, "sparkSession."));
        } else if (!gap.owner().equals("scala.collection")) {
          yield List.of();
        }
        yield gap.member().equals("par") ? importParallel(name, code) : toCompanion(name, code);
      }
    };
  }

  /** Only a path that is written out in full is renamed. */
  private static List<Edit> ofImport(ApiGap gap, Location path, SourceTexts code) {
    String written = code.text(path);
    boolean isWildcard = gap.mention().name().isEmpty();
    // The object that replaces `JavaConversions` has other names for its members.
    if (gap.successor().isEmpty() || (gap.owner().endsWith(".JavaConversions") && !isWildcard)) {
      return List.of();
    }
    String old = gap.owner();
    String now = gap.successor();
    if (!written.startsWith(old + ".")
        && !written.equals(old)
        && gap.mention().owner().equals(ClassInfo.packageOf(old))) {
      old = ClassInfo.packageOf(old);
      now = ClassInfo.packageOf(now);
    }
    String prefix = written.startsWith(old) ? old : old.replaceFirst("^scala\\.", "");
    return written.startsWith(prefix)
        ? List.of(Edit.replace(code.within(path, 0, prefix.length()), now))
        : List.of();
  }

  /** Adds a call after the expression that ends in the name and its argument lists. */
  private static List<Edit> append(String call, ApiMention mention, SourceTexts code) {
    Location name = mention.site().location();
    if (mention.argumentLists() < 0 || !code.text(name).matches("\\w+")) {
      return List.of();
    }
    List<Location> around =
        code.outline(name.file()).statements().stream()
            .filter(each -> each.compareTo(name) <= 0 && END.compare(each, name) >= 0)
            .sorted(END.thenComparing(Comparator.reverseOrder()))
            .toList();
    Location end = name;
    int lists = 0;
    for (Location each : around) {
      String added =
          code.text(
                  Location.ofSpan(
                      name.file(),
                      end.endLine(),
                      end.endColumn(),
                      each.endLine(),
                      each.endColumn()))
              .strip();
      if (added.startsWith("[")) {
        end = each;
      } else if (lists < mention.argumentLists()
          && (added.startsWith("(") || added.startsWith("{"))
          && !isInfix(each, name, code)) {
        end = each;
        lists++;
      } else if (!added.isEmpty()) {
        break;
      }
    }
    return lists == mention.argumentLists() ? List.of(Edit.after(end, call)) : List.of();
  }

  private static final Comparator<Location> END =
      Comparator.comparing(Location::endLine).thenComparing(Location::endColumn);

  private static boolean isInfix(Location call, Location name, SourceTexts code) {
    String before =
        code.text(
                Location.ofSpan(
                    name.file(), call.line(), call.column(), name.line(), name.column()))
            .strip();
    return !before.isEmpty() && !before.endsWith(".");
  }

  private static List<Edit> importParallel(Location name, SourceTexts code) {
    String text = code.text(name.file());
    Matcher first = FIRST_IMPORT.matcher(text);
    if (!first.find()) {
      return List.of();
    }
    int line = 1 + (int) text.chars().limit(first.start()).filter(each -> each == '\n').count();
    // An annotation or a comment above a class belongs to it.
    boolean standsAlone =
        first.group().equals("import") || line == 1 || text.startsWith("\n\n", first.start() - 2);
    return standsAlone
        ? List.of(
            Edit.before(
                Location.ofSpan(name.file(), line, 1, line, 1),
                "import scala.collection.parallel.CollectionConverters._\n"))
        : List.of();
  }

  private static List<Edit> toCompanion(Location name, SourceTexts code) {
    Location rest = Location.ofSpan(name.file(), name.line(), name.column(), name.line() + 1, 1);
    Matcher to = TO_TYPE.matcher(code.text(rest));
    return to.lookingAt()
        ? List.of(Edit.replace(code.within(rest, 0, to.end()), "to(" + to.group(1) + ")"))
        : List.of();
  }
}
