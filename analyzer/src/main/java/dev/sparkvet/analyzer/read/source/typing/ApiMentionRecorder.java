package dev.sparkvet.analyzer.read.source.typing;

import dev.sparkvet.analyzer.io.LineMap;
import dev.sparkvet.analyzer.model.CodeSite;
import dev.sparkvet.analyzer.model.code.ApiMention;
import dev.sparkvet.analyzer.model.code.ApiMention.Form;
import dev.sparkvet.analyzer.read.source.tree.Node;
import dev.sparkvet.analyzer.read.source.tree.Node.Import;
import dev.sparkvet.analyzer.read.source.tree.Node.New;
import dev.sparkvet.analyzer.read.source.tree.Node.Use;
import dev.sparkvet.analyzer.read.source.tree.Nodes;
import dev.sparkvet.analyzer.read.source.tree.Span;
import dev.sparkvet.analyzer.read.source.tree.TypeRef;
import dev.sparkvet.analyzer.read.source.typing.SourceType.Kind;
import dev.sparkvet.analyzer.read.source.typing.Symbol.Declared;
import dev.sparkvet.analyzer.read.source.typing.Symbol.External;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Notes each import of one file, and each use of a library's class whose type is known. */
public final class ApiMentionRecorder implements CodeListener {
  private static final String COLLECTIONS = "scala.collection";
  private static final String SESSION = "org.apache.spark.sql.SparkSession";
  private static final Set<String> COLLECTION_TYPES =
      Set.of("List", "Vector", "Seq", "IndexedSeq", "Set", "Array", "ArrayBuffer", "ListBuffer");
  private static final Set<String> MAKE_A_COLLECTION =
      Set.of(
          "filter",
          "++",
          "toArray",
          "toList",
          "toSeq",
          "until",
          "Range",
          "indices",
          "zipWithIndex");
  private static final Pattern EMPTY_INFIX = Pattern.compile("(?<=[\\w)\\]}\"] )\\w++ ?\\(\\)");

  /** Scala's own, or the object that a cross build puts in their place. */
  private static final Pattern PARALLEL_CONVERTERS =
      Pattern.compile("(?<!Java|jdk\\.Collection)Converters\\._");

  private final Typer typer;
  private final String text;
  private final LineMap lines;
  private final List<ApiMention> mentions = new ArrayList<>();
  private final CollectionShapes shapes;
  private final CollectionTypes collections;
  private int lastImport;

  public ApiMentionRecorder(Typer typer, String text) {
    this.typer = typer;
    this.text = text;
    this.lines = new LineMap(text);
    this.shapes = new CollectionShapes(typer);
    this.collections = new CollectionTypes(typer, shapes, mentions::add);
  }

  public List<ApiMention> mentions() {
    return mentions;
  }

  @Override
  public void meetImport(Import imported, LexicalScope scope) {
    String written = Nodes.dotted(imported.qualifier());
    SourceType owner = typer.typeOf(imported.qualifier(), scope);
    String name = Objects.toString(imported.name(), "");
    if (owner.members() != null) {
      return;
    } else if (owner.kind() == Kind.INSTANCE || written.contains(".sqlContext")) {
      owner = sessionBehind(imported.qualifier(), scope);
      name = "sqlContext";
      if (!owner.is(SESSION)) {
        return;
      }
    }
    // The tree keeps no place for an import.
    String wanted = imported.name() == null ? "[_*]" : Pattern.quote(imported.name());
    Matcher found =
        Pattern.compile(
                "(?m)^[ \\t]*+import\\s++(?:static\\s++)?(?:_root_\\.)?(%s\\.(?:\\{[^}]*?)?(?<!\\w)(%s))(?!\\w)"
                    .formatted(Pattern.quote(written), wanted))
            .matcher(text);
    if (found.find(lastImport)) {
      lastImport = found.start();
      int start = found.start(found.group(1).contains("{") ? 2 : 1);
      int end = found.end(1);
      Span span =
          new Span(lines.line(start), lines.column(start), lines.line(end), lines.column(end));
      mentions.add(
          new ApiMention(
              owner.kind() == Kind.INSTANCE ? Form.IMPORT_THROUGH : Form.IMPORT,
              owner.name(),
              name,
              CallRecorder.site(span, scope),
              0));
    }
  }

  /** The type of what stands before {@code .sqlContext} in a path. */
  private SourceType sessionBehind(Node path, LexicalScope scope) {
    return !(path instanceof Use use) || use.target() == null
        ? SourceType.UNKNOWN
        : use.name().equals("sqlContext")
            ? typer.typeOf(use.target(), scope)
            : sessionBehind(use.target(), scope);
  }

  @Override
  public void meetExpected(Node value, TypeRef expected, LexicalScope scope) {
    if (scope.file().isScala()) {
      collections.expect(value, expected, scope);
    }
  }

  @Override
  public void meetDeclaration(Node.Declaration declared, LexicalScope scope) {
    if (declared instanceof Node.Variable variable) {
      note(variable.type(), scope);
    } else if (declared instanceof Node.Method method) {
      LexicalScope inside = scope.enter(method);
      method.parameterLists().forEach(list -> list.forEach(each -> note(each.type(), inside)));
      note(method.result(), inside);
    } else if (declared instanceof Node.ClassDef type) {
      type.supertypes().forEach(parent -> note(parent, scope));
    } else if (declared instanceof Node.Alias alias) {
      note(alias.type(), scope);
    }
  }

  @Override
  public void meetConversion(
      Node value, @Nullable TypeRef type, boolean isCast, LexicalScope scope, Reachability reach) {
    if (isCast) {
      note(type, scope);
    }
  }

  @Override
  public void meetAssignment(Node target, Node value, LexicalScope scope) {
    collections.expect(value, scope, shapes.shapeOf(target, scope));
  }

  @Override
  public void meetReturn(Node value, LexicalScope scope) {
    LexicalScope around = scope;
    while (around != null && !(around.owner() instanceof Node.Method)) {
      around = around.parent();
    }
    if (around != null && around.owner() instanceof Node.Method method && method.result() != null) {
      meetExpected(value, method.result(), scope);
    }
  }

  @Override
  public void meetPattern(Use pattern, LexicalScope scope) {
    SourceType extractor = typer.typeOf(Objects.requireNonNull(pattern.target()), scope);
    if (extractor.kind() == Kind.STATIC && extractor.members() == null) {
      CodeSite site = CallRecorder.site(pattern.span(), scope);
      mentions.add(
          new ApiMention(Form.PATTERN, extractor.name(), "", site, pattern.arguments().size()));
    }
  }

  @Override
  public void meetFunction(Node.Lambda function, Use call, LexicalScope scope) {
    shapes.see(function, call, scope);
    function.parameters().forEach(each -> note(each.type(), scope));
  }

  @Override
  public void meet(Node node, LexicalScope scope, Reachability reach) {
    if (scope.file().isScala()) {
      collections.checkArguments(node, scope);
    }
    if (node instanceof New created && created.span().line() > 0) {
      note(typer.resolve(created.type(), scope), "", created.span(), scope);
      created.type().arguments().forEach(each -> note(each, scope));
    } else if (node instanceof Use use && use.span().line() > 0) {
      Symbol callee = typer.calleeOf(use, scope);
      use.typeArguments().forEach(each -> note(each, scope));
      if (scope.file().isScala() && isEmptyInfix(use)) {
        noteEmptyInfix(use, callee, scope);
      }
      // The call that is given it must change too, and may begin lines before.
      if (use.argumentLists().size() == 2
          && use.argumentLists().get(1).stream()
              .anyMatch(
                  each ->
                      each.value() instanceof Use given
                          && isBreakOut(given)
                          && !(typer.calleeOf(given, scope) instanceof Declared))) {
        add(COLLECTIONS, "breakOut", use.span(), scope);
      }
      if (scope.file().isScala() && !(callee instanceof Declared) && isOfCollections(use, scope)) {
        add(COLLECTIONS, use.name(), use.span(), scope);
      } else if (callee instanceof External member) {
        // The tables give Scala's and the JDK's instances only roughly the right type.
        SourceType receiver = member.receiver();
        if (receiver.kind() == Kind.STATIC || receiver.name().startsWith("org.apache.spark.")) {
          note(receiver, member.name(), use.span(), scope);
        } else if (scope.file().isScala()
            && receiver.name().startsWith("scala.math.Big")
            && use.argumentLists().equals(List.of(List.of()))
            && hasAWrittenType(use.target(), scope)) {
          note(receiver, member.name() + "()", use.span(), scope);
        }
      }
    }
  }

  private boolean hasAWrittenType(@Nullable Node value, LexicalScope scope) {
    return value instanceof Use use
        && typer.calleeOf(use, scope) instanceof Declared declared
        && (declared.site().node() instanceof Node.Variable variable
            ? variable.type() != null || variable.initializer() instanceof Node.Cast
            : declared.site().node() instanceof Node.Method method && method.result() != null);
  }

  /** The tree does not tell {@code sc stop()} from {@code sc.stop()}. */
  private boolean isEmptyInfix(Use use) {
    if (use.target() == null
        || use.argumentLists().isEmpty()
        || !use.arguments().isEmpty()
        || !Character.isLetter(use.name().charAt(0))) {
      return false;
    }
    int at = lines.offset(use.span().line(), use.span().column());
    return text.startsWith(use.name(), at)
        && EMPTY_INFIX
            .matcher(text)
            .useTransparentBounds(true)
            .region(at, text.length())
            .lookingAt();
  }

  private void noteEmptyInfix(Use use, Symbol callee, LexicalScope scope) {
    boolean takesNothing =
        callee instanceof Declared declared
            ? declared.sites().stream()
                .allMatch(site -> site.node() instanceof Node.Method m && m.mostArguments() == 0)
            : callee instanceof External member
                && member.receiver().name().startsWith("org.apache.spark.")
                && typer.library().declares(member.receiver().name(), member.name());
    // A `Promise[Unit]` does take `()`.
    boolean isUnknown =
        callee instanceof External member
            && member.receiver().members() == null
            && !use.name().matches("success|trySuccess");
    if (takesNothing || isUnknown) {
      Form form = takesNothing ? Form.EMPTY_INFIX : Form.EMPTY_INFIX_OF_UNKNOWN;
      mentions.add(
          new ApiMention(form, COLLECTIONS, use.name(), CallRecorder.site(use.span(), scope), 1));
    }
  }

  /** Forms that only the collections of Scala 2.12 have, whatever is known of the receiver. */
  private boolean isOfCollections(Use use, LexicalScope scope) {
    return switch (use.name()) {
      case "breakOut" -> isBreakOut(use);
      case "par" ->
          use.target() != null
              && use.argumentLists().isEmpty()
              && !PARALLEL_CONVERTERS.matcher(text).find()
              && isCollection(use.target(), scope);
      case "to" ->
          use.target() != null
              && use.argumentLists().isEmpty()
              // An HList has a `to[List]` of its own.
              && !text.contains("shapeless")
              && use.typeArguments().size() == 1
              && use.typeArguments().get(0).arguments().isEmpty()
              && COLLECTION_TYPES.contains(use.typeArguments().get(0).name());
      default -> false;
    };
  }

  private boolean isCollection(Node value, LexicalScope scope) {
    SourceType type = typer.typeOf(value, scope);
    return type.name().startsWith("scala.")
        || (!type.isKnown()
            && (shapes.shapeOf(value, scope).kind() != CollectionShape.Kind.OTHER
                || (value instanceof Use use && MAKE_A_COLLECTION.contains(use.name()))));
  }

  private static boolean isBreakOut(Use use) {
    return use.name().equals("breakOut")
        && (use.target() == null || Nodes.dotted(use.target()).endsWith("collection"));
  }

  private void note(@Nullable TypeRef type, LexicalScope scope) {
    if (type == null) {
      return;
    }
    if (type.span().line() > 0 && !CollectionTypes.SCALARS.contains(type.name())) {
      SourceType named =
          typer.resolve(new TypeRef(type.qualifier(), type.name(), List.of()), scope);
      // An alias of the project is mended once, where it is declared.
      if (named.name().endsWith("." + type.name())) {
        note(named, "", type.span(), scope);
      }
    }
    type.arguments().forEach(each -> note(each, scope));
  }

  private void note(SourceType type, String member, Span span, LexicalScope scope) {
    if (type.members() == null && !type.name().isEmpty()) {
      add(type.name(), member, span, scope);
    }
  }

  private void add(String owner, String member, Span span, LexicalScope scope) {
    mentions.add(new ApiMention(Form.USE, owner, member, CallRecorder.site(span, scope), 0));
  }
}
