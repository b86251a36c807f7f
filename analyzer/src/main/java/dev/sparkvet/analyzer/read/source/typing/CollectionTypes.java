package dev.sparkvet.analyzer.read.source.typing;

import dev.sparkvet.analyzer.model.CodeSite;
import dev.sparkvet.analyzer.model.MethodId;
import dev.sparkvet.analyzer.model.code.ApiMention;
import dev.sparkvet.analyzer.model.code.ApiMention.Form;
import dev.sparkvet.analyzer.model.code.DeclaredType;
import dev.sparkvet.analyzer.read.source.tree.Node;
import dev.sparkvet.analyzer.read.source.tree.Node.Arg;
import dev.sparkvet.analyzer.read.source.tree.Node.Cast;
import dev.sparkvet.analyzer.read.source.tree.Node.ClassDef;
import dev.sparkvet.analyzer.read.source.tree.Node.Lambda;
import dev.sparkvet.analyzer.read.source.tree.Node.Method;
import dev.sparkvet.analyzer.read.source.tree.Node.New;
import dev.sparkvet.analyzer.read.source.tree.Node.Use;
import dev.sparkvet.analyzer.read.source.tree.Node.Variable;
import dev.sparkvet.analyzer.read.source.tree.Nodes;
import dev.sparkvet.analyzer.read.source.tree.Span;
import dev.sparkvet.analyzer.read.source.tree.TypeRef;
import dev.sparkvet.analyzer.read.source.typing.CollectionShape.Kind;
import dev.sparkvet.analyzer.read.source.typing.CollectionShapes.Result;
import dev.sparkvet.analyzer.read.source.typing.Symbol.Declared;
import dev.sparkvet.analyzer.read.source.typing.Symbol.External;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the collections that fit their place in Scala 2.12 and not in 2.13, where {@code Seq} is
 * immutable and {@code mapValues} gives a view. It takes for granted that the code compiles with
 * one of the two.
 */
final class CollectionTypes {
  static final Set<String> SCALARS = Set.of("String", "Int", "Long", "Double", "Boolean");

  private static final Set<String> UPDATES_OF_A_MAP =
      Set.of("+=", "-", "-=", "--=", "updated", "transform", "withDefault", "withDefaultValue");

  private static final Set<String> LOOK_UPS_OF_A_MAP =
      Set.of("get", "getOrElse", "contains", "keys", "keySet", "values", "mapValues", "filterKeys");

  private final Typer typer;
  private final CollectionShapes shapes;
  private final Consumer<ApiMention> found;

  CollectionTypes(Typer typer, CollectionShapes shapes, Consumer<ApiMention> found) {
    this.typer = typer;
    this.shapes = shapes;
    this.found = found;
  }

  void expect(Node value, TypeRef type, LexicalScope scope) {
    expect(value, scope, shapes.ofType(type, scope));
  }

  void expect(Node value, LexicalScope scope, CollectionShape expected) {
    if (!expected.isStrict()) {
      return;
    }
    for (Result result : CollectionShapes.resultsOf(value, scope)) {
      if (!expectOfParts(result.node(), result.scope(), expected)) {
        CollectionShape shape = shapes.shapeOf(result.node(), result.scope());
        shape
            .misfit(expected)
            .ifPresentOrElse(
                form -> report(result, form, true),
                () -> shape.misfitInside(expected).ifPresent(form -> report(result, form, false)));
      }
    }
  }

  /** The compiler passes what is expected on to the parts of a new value, and blames those. */
  private boolean expectOfParts(Node value, LexicalScope scope, CollectionShape expected) {
    if (value instanceof New tuple && expected.kind() == Kind.TUPLE) {
      for (int i = 0; i < tuple.arguments().size(); i++) {
        expect(tuple.arguments().get(i).value(), scope, expected.part(i));
      }
      return true;
    } else if (!(value instanceof Use use) || use.argumentLists().size() != 1) {
      return false;
    } else if (use.target() == null
        && use.typeArguments().isEmpty()
        && (CollectionShapes.WRAPPERS.contains(use.name()) || use.name().matches("Seq|List|Map"))
        && !(typer.calleeOf(use, scope) instanceof Declared)) {
      use.arguments().forEach(each -> expect(each.value(), scope, expected.element()));
      return true;
    } else if (use.name().equals("map")
        && expected.kind() != Kind.MAP
        && shapes.shapeOf(use, scope).misfit(expected).isEmpty()) {
      Optional<Result> body = shapes.functionOf(use, scope);
      body.ifPresent(each -> expect(each.node(), each.scope(), expected.element()));
      return body.isPresent();
    }
    return false;
  }

  /** A call that is appended mends only a value that is itself the misfit. */
  private void report(Result result, Form misfit, boolean isItself) {
    Node value = Objects.requireNonNullElse(Nodes.firstGenerator(result.node()), result.node());
    while (value instanceof Cast cast) {
      value = cast.value();
    }
    Span span =
        value instanceof Use use ? use.span() : value instanceof New made ? made.span() : Span.NONE;
    if (span.line() > 0) {
      int lists = isItself && result.node() instanceof Use use ? use.argumentLists().size() : -1;
      String name = value instanceof Use use ? use.name() : "";
      Form form = isItself || misfit == Form.VIEW_AS_MAP ? misfit : Form.MUTABLE_INSIDE;
      found.accept(
          new ApiMention(
              form, "scala.collection", name, CallRecorder.site(span, result.scope()), lists));
    }
  }

  /** Holds the arguments of a call or a constructor against the parameters. */
  void checkArguments(Node node, LexicalScope scope) {
    if (node instanceof New created && !created.arguments().isEmpty()) {
      Symbol callee = new External(typer.resolve(created.type(), scope), MethodId.CONSTRUCTOR);
      checkArguments(callee, 0, created.arguments(), scope);
    } else if (node instanceof Use use) {
      // Spark adds `toDF` and `toDS` to a `Seq` alone.
      if (use.target() != null && Set.of(Nodes.SPREAD, "toDF", "toDS").contains(use.name())) {
        CollectionShapes.resultsOf(use.target(), scope).stream()
            .filter(result -> use.name().equals(Nodes.SPREAD) || !isFromJava(result.node()))
            .forEach(result -> expect(result.node(), result.scope(), Kind.SEQ.of()));
      }
      if (use.span().line() > 0 && isLackedByAView(use, scope)) {
        CodeSite site = CallRecorder.site(use.span(), scope);
        found.accept(new ApiMention(Form.VIEW_LACKS, "scala.collection", use.name(), site, -1));
      }
      for (int list = 0; use.span().line() > 0 && list < use.argumentLists().size(); list++) {
        checkArguments(calleeOf(use, scope), list, use.argumentLists().get(list), scope);
      }
    }
  }

  private boolean isLackedByAView(Use use, LexicalScope scope) {
    boolean updates = UPDATES_OF_A_MAP.contains(use.name());
    if (use.target() == null || !(updates || LOOK_UPS_OF_A_MAP.contains(use.name()))) {
      return false;
    }
    Kind kind = shapes.shapeOf(use.target(), scope).kind();
    return kind == Kind.PLAIN_VIEW || (updates && kind == Kind.VIEW);
  }

  /** The typer takes a library's `C(…)` for a constructor, whose overloads differ. */
  private Symbol calleeOf(Use use, LexicalScope scope) {
    Symbol callee = typer.calleeOf(use, scope);
    return callee instanceof External member
            && member.receiver().members() == null
            && member.name().equals(MethodId.CONSTRUCTOR)
        ? new External(member.receiver(), "apply")
        : callee;
  }

  /** Without an expected type, nothing shows that {@code asScala} gives a sequence. */
  private static boolean isFromJava(Node node) {
    return node instanceof Use use && use.name().equals("asScala");
  }

  private void checkArguments(Symbol callee, int list, List<Arg> arguments, LexicalScope scope) {
    for (int i = 0; i < arguments.size(); i++) {
      Arg argument = arguments.get(i);
      if (!(argument.value() instanceof Node.Literal || argument.value() instanceof Lambda)) {
        expect(argument.value(), scope, parameterType(callee, list, i, arguments));
      }
    }
  }

  /** The overloads that could take a collection there must agree on it. */
  private CollectionShape parameterType(Symbol callee, int list, int index, List<Arg> arguments) {
    String name = arguments.get(index).name();
    List<CollectionShape> types = new ArrayList<>();
    if (callee instanceof Declared declared) {
      for (LexicalScope site : declared.sites()) {
        if (!site.file().isScala()
            || !(site.node() instanceof Method method)
            || list >= method.parameterLists().size()
            || method.mostArguments() > method.parameterLists().get(0).size()) {
          return CollectionShape.UNKNOWN;
        }
        typeAt(method.parameterLists().get(list), index, name, site.enter(method))
            .ifPresent(types::add);
      }
      caseClassOf(declared.site())
          .filter(body -> list == 0)
          .flatMap(body -> fieldType(body, index, name))
          .ifPresent(types::add);
    } else if (callee instanceof External member && list == 0) {
      LexicalScope body = member.receiver().members();
      if (body == null) {
        return typer
            .library()
            .collectionAt(member.receiver().name(), member.name(), index, arguments.size())
            .filter(any -> name == null)
            .map(type -> CollectionShape.of(SourceType.instance(type)))
            .orElse(CollectionShape.UNKNOWN);
      } else if (member.name().equals(MethodId.CONSTRUCTOR)
          && body.file().isScala()
          && body.declarations(MethodId.CONSTRUCTOR).stream()
              .noneMatch(CollectionTypes::hasParameters)) {
        fieldType(body, index, name).ifPresent(types::add);
      } else if (member.name().equals("copy") && isCaseClass(body)) {
        fieldType(body, index, name).ifPresent(types::add);
      }
    }
    return types.stream().distinct().count() == 1 ? types.get(0) : CollectionShape.UNKNOWN;
  }

  /** For an `apply` of a companion, the class whose own `apply` the compiler adds beside it. */
  private Optional<LexicalScope> caseClassOf(LexicalScope site) {
    LexicalScope outside = site.parent();
    return site.node() instanceof Method method
            && method.name().equals("apply")
            && site.owner() instanceof ClassDef object
            && outside != null
            && typer.names().lookUp(NameQuery.type(object.name()), outside)
                instanceof Symbol.Named named
        ? Optional.ofNullable(named.type().members()).filter(CollectionTypes::isCaseClass)
        : Optional.empty();
  }

  private static boolean isCaseClass(LexicalScope body) {
    return ((ClassDef) body.owner()).layout().features().contains(DeclaredType.Feature.PRODUCT);
  }

  private static boolean hasParameters(LexicalScope site) {
    return site.node() instanceof Method method && !method.parameterLists().isEmpty();
  }

  private Optional<CollectionShape> fieldType(LexicalScope body, int index, @Nullable String name) {
    return typeAt(((ClassDef) body.owner()).layout().properties(), index, name, body);
  }

  /** Empty where no collection could be passed. */
  private Optional<CollectionShape> typeAt(
      List<Variable> parameters, int index, @Nullable String name, LexicalScope scope) {
    for (int i = 0; i < parameters.size(); i++) {
      Variable parameter = parameters.get(i);
      TypeRef type = parameter.type();
      if ((name == null ? i == index : name.equals(parameter.name()))
          && type != null
          && !SCALARS.contains(type.name())) {
        // The tree writes a repeated parameter as a `scala.Seq` from the root.
        return Optional.of(
            type.written().equals("scala.Seq")
                ? CollectionShape.UNKNOWN
                : shapes.ofType(type, scope));
      }
    }
    return Optional.empty();
  }
}
