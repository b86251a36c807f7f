package dev.sparkvet.analyzer.read.source.typing;

import dev.sparkvet.analyzer.model.code.ApiMention.Form;
import dev.sparkvet.analyzer.read.source.tree.TypeRef;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * As much of a type in Scala 2.13 as decides whether a collection fits.
 *
 * @param parts those of a tuple, or else the element; a map's element is a pair
 */
record CollectionShape(Kind kind, List<CollectionShape> parts) {
  static final CollectionShape UNKNOWN = new CollectionShape(Kind.OTHER, List.of());

  private static final Set<String> SEQS = Set.of("scala.Seq", "scala.collection.immutable.Seq");
  private static final Pattern MAYBE_MUTABLE =
      Pattern.compile(
          "scala\\.collection\\.(?:mutable\\.)?(?:Seq|IndexedSeq)"
              + "|scala\\.collection\\.mutable\\.(?:(?:Array|List)?Buffer|WrappedArray|ArraySeq|Queue|Stack)");
  private static final Pattern MAPS =
      Pattern.compile("scala\\.collection\\.(?:\\w+\\.)?(?:[A-Z]\\w*)?Map");
  private static final Pattern CONTAINERS =
      Pattern.compile(
          "scala\\.(?:Option|Some|Array|util\\.Try|concurrent\\.Future"
              + "|collection\\.(?:\\w+\\.)?(?:Iterable|Iterator|List|Vector|Set))");

  enum Kind {
    /** The {@code Seq} that became immutable. */
    SEQ,
    MAP,
    /** A sequence that may be mutable. */
    MUTABLE,
    /** What {@code asScala} gives: a mutable sequence, if it is a sequence at all. */
    FROM_JAVA,
    /** What {@code mapValues} gives of a receiver that may also be an RDD or a vector. */
    MAYBE_VIEW,
    /** What it gives of a map. */
    VIEW,
    /** What {@code map} makes of that: a view that has lost its keys. */
    PLAIN_VIEW,
    TUPLE,
    OTHER;

    CollectionShape of(CollectionShape... parts) {
      return new CollectionShape(this, List.of(parts));
    }
  }

  /** The type must be a written one, since the typer is rough about collections. */
  static CollectionShape of(SourceType type) {
    String name = type.name();
    List<CollectionShape> arguments = type.arguments().stream().map(CollectionShape::of).toList();
    if (SEQS.contains(name)) {
      // scala-xml converts any sequence of nodes to an immutable one.
      return type.argument(0).name().startsWith("scala.xml.")
          ? UNKNOWN
          : new CollectionShape(Kind.SEQ, arguments);
    } else if (MAYBE_MUTABLE.matcher(name).matches()) {
      return new CollectionShape(Kind.MUTABLE, arguments);
    } else if (MAPS.matcher(name).matches()) {
      return Kind.MAP.of(new CollectionShape(Kind.TUPLE, arguments));
    } else if (type.is(TypeRef.TUPLE)) {
      return new CollectionShape(Kind.TUPLE, arguments);
    } else if (type.is(TypeRef.BY_NAME)) {
      return of(type.argument(0));
    }
    return CONTAINERS.matcher(name).matches()
        ? new CollectionShape(Kind.OTHER, arguments)
        : UNKNOWN;
  }

  CollectionShape part(int index) {
    return index < parts.size() ? parts.get(index) : UNKNOWN;
  }

  CollectionShape element() {
    return kind == Kind.TUPLE ? UNKNOWN : part(0);
  }

  CollectionShape holding(CollectionShape element) {
    return (kind == Kind.TUPLE ? Kind.OTHER : kind == Kind.VIEW ? Kind.PLAIN_VIEW : kind)
        .of(element);
  }

  boolean mayBeView() {
    return kind == Kind.MAYBE_VIEW || kind == Kind.VIEW || kind == Kind.PLAIN_VIEW;
  }

  private boolean mayBeMutable() {
    return kind == Kind.MUTABLE || kind == Kind.FROM_JAVA;
  }

  /** What either may give. One that may be mutable, or a view, makes the whole so. */
  CollectionShape or(CollectionShape other) {
    boolean isMisfit = mayBeMutable() || mayBeView();
    return new CollectionShape(
        isMisfit || other.kind == Kind.OTHER ? kind : other.kind,
        IntStream.range(0, Math.max(parts.size(), other.parts.size()))
            .mapToObj(i -> part(i).or(other.part(i)))
            .toList());
  }

  /** Whether some value could fail to fit where this is expected. */
  boolean isStrict() {
    return kind == Kind.SEQ
        || kind == Kind.MAP
        || parts.stream().anyMatch(CollectionShape::isStrict);
  }

  /** How this very value, whatever it holds, does not fit. */
  Optional<Form> misfit(CollectionShape expected) {
    return mayBeMutable() && expected.kind == Kind.SEQ
        ? Optional.of(Form.MUTABLE_AS_SEQ)
        : mayBeView() && expected.kind == Kind.MAP
            ? Optional.of(Form.VIEW_AS_MAP)
            : Optional.empty();
  }

  /** How something that this value holds does not fit. */
  Optional<Form> misfitInside(CollectionShape expected) {
    return IntStream.range(
            0, (kind == Kind.TUPLE) == (expected.kind == Kind.TUPLE) ? parts.size() : 0)
        .mapToObj(
            i -> part(i).misfit(expected.part(i)).or(() -> part(i).misfitInside(expected.part(i))))
        .flatMap(Optional::stream)
        .findFirst();
  }
}
