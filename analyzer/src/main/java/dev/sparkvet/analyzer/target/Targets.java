package dev.sparkvet.analyzer.target;

import static java.util.Objects.requireNonNull;

import dev.sparkvet.analyzer.input.DataFiles;
import dev.sparkvet.analyzer.input.NearestName;
import dev.sparkvet.analyzer.input.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalogue of runtimes, and the names that users give them. */
public final class Targets {
  private static final Pattern RUNTIME_KEY =
      Pattern.compile("(\\d{1,3}(?:\\.\\d{1,3})?)\\.x(?:-[a-z0-9]+)*?-scala(\\d\\.\\d+)");
  private static final Pattern NAME =
      Pattern.compile("(dbr|serverless|spark)-(\\d{1,3}(?:\\.\\d{1,3})?)(?:-scala(\\d\\.\\d+))?");
  private static final List<Entry> CATALOGUE = load();

  /** A row of the catalogue. The runtime key and the end of support may be empty. */
  public record Entry(Target target, String runtimeKey, boolean lts, String endOfSupport) {}

  private Targets() {}

  public static List<Entry> catalogue() {
    return CATALOGUE;
  }

  /** The target that a user named. */
  public static Target named(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new UsageException(
                    "unknown target `%s`; `sparkvet targets` lists them%s"
                        .formatted(name, NearestName.hint(name, ids()))));
  }

  /** Takes an id or a Databricks {@code spark_version} key, also one newer than the catalogue. */
  public static Optional<Target> find(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    if (lower.equals(Target.DATABRICKS.id())) {
      return Optional.of(Target.DATABRICKS);
    }
    Matcher key = RUNTIME_KEY.matcher(lower);
    if (key.matches()) {
      return Optional.of(
          catalogued("dbr-" + key.group(1), key.group(2))
              .orElseGet(() -> uncatalogued("dbr", key.group(1), key.group(2))));
    }
    Matcher id = NAME.matcher(lower);
    if (!id.matches()) {
      return Optional.empty();
    }
    return catalogued(id.group(1) + "-" + id.group(2), id.group(3))
        .or(
            () ->
                Optional.of(uncatalogued(id.group(1), id.group(2), id.group(3)))
                    .filter(Targets::isNewerThanCatalogue));
  }

  private static Optional<Target> catalogued(String base, @Nullable String scala) {
    for (Entry entry : CATALOGUE) {
      Target row = entry.target();
      if (!row.id().equals(base) && !row.id().equals(base + "-scala" + scala)) {
        continue;
      }
      if (scala == null || row.scalaVersions().equals(List.of(scala))) {
        return Optional.of(row);
      }
      if (row.scalaVersions().contains(scala)) {
        return Optional.of(
            new Target(
                base + "-scala" + scala,
                row.platform(),
                row.accessMode(),
                row.release(),
                row.spark(),
                List.of(scala),
                row.java(),
                true));
      }
    }
    return Optional.empty();
  }

  private static Target uncatalogued(String family, String number, @Nullable String scala) {
    Version release = Version.parse(number).orElseThrow();
    return new Target(
        family + "-" + number + (scala == null ? "" : "-scala" + scala),
        platformOf(family),
        modeOf(family),
        release,
        family.equals("spark") ? release : null,
        scala == null ? List.of() : List.of(scala),
        // Every Databricks Runtime before 16.0 starts on Java 8.
        family.equals("dbr") && !release.isAtLeast(16, 0) ? Integer.valueOf(8) : null,
        false);
  }

  /** An unlisted id among the listed ones is far more often a typing error than a real runtime. */
  private static boolean isNewerThanCatalogue(Target target) {
    String family = target.id().substring(0, target.id().indexOf('-') + 1);
    return CATALOGUE.stream()
        .map(Entry::target)
        .filter(row -> row.id().startsWith(family))
        .allMatch(
            row -> requireNonNull(row.release()).compareTo(requireNonNull(target.release())) < 0);
  }

  private static Platform platformOf(String family) {
    return family.equals("spark") ? Platform.SPARK : Platform.DATABRICKS;
  }

  private static AccessMode modeOf(String family) {
    return family.equals("serverless") ? AccessMode.SERVERLESS : AccessMode.UNKNOWN;
  }

  /** The name of every listed target. */
  public static List<String> ids() {
    return Stream.concat(Stream.of(Target.DATABRICKS), CATALOGUE.stream().map(Entry::target))
        .map(Target::id)
        .toList();
  }

  private static List<Entry> load() {
    return DataFiles.rows(Targets.class, "runtimes.tsv").stream().map(Targets::entry).toList();
  }

  private static Entry entry(List<String> row) {
    String[] id = row.get(0).split("-");
    List<String> javas = alternatives(row.get(4));
    List<String> sparks = alternatives(row.get(2));
    Target target =
        new Target(
            row.get(0),
            platformOf(id[0]),
            modeOf(id[0]),
            Version.parse(id[1]).orElseThrow(),
            // Of several, the newest: code built for it may well run.
            sparks.isEmpty() ? null : Version.parse(sparks.get(sparks.size() - 1)).orElseThrow(),
            alternatives(row.get(3)),
            javas.isEmpty() ? null : Integer.valueOf(javas.get(javas.size() - 1)),
            true);
    return new Entry(target, row.get(1), row.get(5).equals("lts"), row.get(6));
  }

  private static List<String> alternatives(String cell) {
    return cell.isEmpty() ? List.of() : List.of(cell.split(","));
  }
}
