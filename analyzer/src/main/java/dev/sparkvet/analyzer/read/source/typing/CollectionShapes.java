package dev.sparkvet.analyzer.read.source.typing;

import static dev.sparkvet.analyzer.read.source.typing.CollectionShape.UNKNOWN;

import dev.sparkvet.analyzer.model.MethodId;
import dev.sparkvet.analyzer.read.source.tree.Node;
import dev.sparkvet.analyzer.read.source.tree.Node.Block;
import dev.sparkvet.analyzer.read.source.tree.Node.Branches;
import dev.sparkvet.analyzer.read.source.tree.Node.Case;
import dev.sparkvet.analyzer.read.source.tree.Node.Cast;
import dev.sparkvet.analyzer.read.source.tree.Node.Lambda;
import dev.sparkvet.analyzer.read.source.tree.Node.Method;
import dev.sparkvet.analyzer.read.source.tree.Node.New;
import dev.sparkvet.analyzer.read.source.tree.Node.Try;
import dev.sparkvet.analyzer.read.source.tree.Node.Use;
import dev.sparkvet.analyzer.read.source.tree.Node.Variable;
import dev.sparkvet.analyzer.read.source.tree.Nodes;
import dev.sparkvet.analyzer.read.source.tree.TypeRef;
import dev.sparkvet.analyzer.read.source.typing.CollectionShape.Kind;
import dev.sparkvet.analyzer.read.source.typing.Symbol.Declared;
import dev.sparkvet.analyzer.read.source.typing.Symbol.External;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Infers the shape that Scala 2.13 gives each expression. */
final class CollectionShapes {
  static final Set<String> WRAPPERS = words("Some Option Try Future Success");
  private static final Set<String> FACTORIES =
      words("apply empty fill tabulate range make " + MethodId.CONSTRUCTOR);
  private static final Set<String> KEEP_THE_TYPE =
      words(
          "filter filterNot withFilter sortBy sortWith take takeRight takeWhile drop dropRight"
              + " dropWhile slice diff intersect union padTo updated ++ :+ +: += ++= -= --= --");
  private static final Set<String> WITHOUT_ARGUMENTS =
      words(
          "reverse distinct tail init sorted flatten zipWithIndex asScala toBuffer toSeq toList"
              + " toVector toArray toMap values iterator head last headOption lastOption");
  private static final Set<String> PASS_THE_ELEMENT =
      words("map flatMap foreach collect filter filterNot exists forall find groupBy sortBy");

  /** An expression that gives a value, where it stands. */
  record Result(Node node, LexicalScope scope) {}

  private final Typer typer;
  private final IdentityHashMap<Node, CollectionShape> known = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Result> callsOfFunctions = new IdentityHashMap<>();

  CollectionShapes(Typer typer) {
    this.typer = typer;
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }

  /** Goes down to each expression that gives the value, as the compiler does. */
  static List<Result> resultsOf(Node value, LexicalScope scope) {
    List<Result> results = new ArrayList<>();
    List<Case> cases = List.of();
    if (value instanceof Block block
        && !block.statements().isEmpty()
        && Nodes.firstGenerator(block) == null) {
      LexicalScope last = scope.enter(block, block.statements()).at(block.statements().size() - 1);
      return resultsOf(last.node(), last);
    } else if (isSynchronized(value)) {
      return resultsOf(((Use) value).arguments().get(0).value(), scope);
    } else if (value instanceof Branches branches) {
      cases = branches.cases();
    } else if (value instanceof Try attempt) {
      results.addAll(resultsOf(attempt.body(), scope));
      cases = attempt.handlers();
    } else if (!(value instanceof Node.Declaration)) {
      results.add(new Result(value, scope));
    }
    cases.forEach(
        each -> results.addAll(resultsOf(each.body(), scope.enter(value, each.bindings()))));
    return results;
  }

  private static boolean isSynchronized(Node node) {
    return node instanceof Use use
        && use.name().equals("synchronized")
        && use.arguments().size() == 1;
  }

  /** Notes the call that a function is given to, which decides the shape of its parameter. */
  void see(Lambda function, Use call, LexicalScope scope) {
    callsOfFunctions.put(function, new Result(call, scope));
  }

  /** The body of the function that is this call's only argument. */
  Optional<Result> functionOf(Use call, LexicalScope scope) {
    if (call.arguments().size() == 1 && call.arguments().get(0).value() instanceof Lambda lambda) {
      see(lambda, call, scope);
      return Optional.of(
          new Result(lambda.body(), typer.signatures().enter(lambda, call, 0, 0, scope)));
    }
    return Optional.empty();
  }

  CollectionShape ofType(TypeRef type, LexicalScope scope) {
    return CollectionTypes.SCALARS.contains(type.name())
        ? UNKNOWN
        : CollectionShape.of(typer.resolve(type, scope));
  }

  CollectionShape shapeOf(Node node, LexicalScope scope) {
    // A node that is met again is unknown, which ends a cycle.
    CollectionShape shape = known.putIfAbsent(node, UNKNOWN);
    if (shape == null) {
      shape = infer(node, scope);
      known.put(node, shape);
    }
    return shape;
  }

  private CollectionShape infer(Node node, LexicalScope scope) {
    Node generator = Nodes.firstGenerator(node);
    if (node instanceof Use use && !isSynchronized(use)) {
      return infer(use, scope);
    } else if (node instanceof New created) {
      CollectionShape made = CollectionShape.of(typer.resolve(created.type(), scope));
      return made.kind() == Kind.TUPLE
          ? new CollectionShape(
              Kind.TUPLE,
              created.arguments().stream().map(part -> shapeOf(part.value(), scope)).toList())
          : made;
    } else if (node instanceof Cast cast) {
      return ofType(cast.type(), scope);
    } else if (node instanceof Variable variable) {
      Node value = variable.initializer();
      return variable.type() != null
          ? ofType(variable.type(), scope)
          : value == null ? ofParameter(scope.owner()) : shapeOf(value, scope);
    } else if (node instanceof Method method) {
      return method.result() != null
          ? ofType(method.result(), scope.enter(method))
          : shapeOf(method.body(), scope.enter(method));
    } else if (generator != null) {
      return shapeOf(generator, scope).holding(UNKNOWN);
    }
    return node instanceof Block
            || node instanceof Branches
            || node instanceof Try
            || isSynchronized(node)
        ? resultsOf(node, scope).stream()
            .map(result -> shapeOf(result.node(), result.scope()))
            .reduce(UNKNOWN, CollectionShape::or)
        : UNKNOWN;
  }

  private CollectionShape ofParameter(Node function) {
    Result given = callsOfFunctions.get(function);
    if (given == null
        || !(given.node() instanceof Use call)
        || call.target() == null
        || ((Lambda) function).parameters().size() != 1) {
      return UNKNOWN;
    }
    CollectionShape element = shapeOf(call.target(), given.scope()).element();
    return call.name().equals("mapValues")
        ? element.part(1)
        : PASS_THE_ELEMENT.contains(call.name()) ? element : UNKNOWN;
  }

  private CollectionShape infer(Use use, LexicalScope scope) {
    Symbol callee = typer.calleeOf(use, scope);
    if (callee instanceof Declared declared) {
      return ofDeclared(declared, use);
    }
    if (!(callee instanceof External member)) {
      return UNKNOWN;
    }
    SourceType owner = member.receiver();
    Optional<String> fromLibrary = typer.library().collectionFrom(owner.name(), member.name());
    Node receiver = use.target();
    if (fromLibrary.isPresent()) {
      return use.argumentLists().isEmpty()
          ? CollectionShape.of(SourceType.instance(fromLibrary.get()))
          : UNKNOWN;
    } else if (owner.kind() == SourceType.Kind.STATIC
        || member.name().equals(MethodId.CONSTRUCTOR)) {
      return ofFactory(member, use, scope);
    } else if (!member.name().equals(use.name())) {
      // A value is applied to an index or a key.
      Node value = Nodes.select(receiver, use.name(), use.span());
      return use.argumentLists().size() == 1 ? lookUp(shapeOf(value, scope)) : UNKNOWN;
    }
    int lists = WITHOUT_ARGUMENTS.contains(use.name()) ? 0 : use.name().equals("foldLeft") ? 2 : 1;
    return receiver == null || owner.members() != null || use.argumentLists().size() > lists
        ? UNKNOWN
        : ofOperation(use, receiver, scope);
  }

  /** Overloads must agree, apart from those that give no collection and so could not be used. */
  private CollectionShape ofDeclared(Declared declared, Use use) {
    List<CollectionShape> shapes = new ArrayList<>();
    for (LexicalScope site : declared.sites()) {
      Method method = site.node() instanceof Method each ? each : null;
      if (use.argumentLists().size() > (method == null ? 0 : method.parameterLists().size())) {
        return UNKNOWN;
      } else if (method == null
          || method.result() == null
          || !CollectionTypes.SCALARS.contains(method.result().name())) {
        shapes.add(shapeOf(site.node(), site));
      }
    }
    return shapes.stream().distinct().count() == 1 ? shapes.get(0) : UNKNOWN;
  }

  private CollectionShape ofFactory(External member, Use use, LexicalScope scope) {
    if (member.name().equals("asScalaBuffer")) {
      return Kind.MUTABLE.of();
    } else if (!FACTORIES.contains(member.name())) {
      return UNKNOWN;
    }
    CollectionShape made =
        CollectionShape.of(
            member
                .receiver()
                .with(
                    use.typeArguments().stream().map(each -> typer.resolve(each, scope)).toList()));
    boolean listsElements =
        use.typeArguments().isEmpty()
            && member.name().equals("apply")
            && (made.kind() != Kind.OTHER || WRAPPERS.contains(use.name()));
    return listsElements
        ? made.holding(
            use.arguments().stream()
                .map(each -> shapeOf(each.value(), scope))
                .reduce(UNKNOWN, CollectionShape::or))
        : made;
  }

  private static CollectionShape lookUp(CollectionShape in) {
    return in.kind() == Kind.MAP || in.mayBeView() ? in.element().part(1) : in.element();
  }

  private CollectionShape ofOperation(Use use, Node receiver, LexicalScope scope) {
    CollectionShape whole = shapeOf(receiver, scope);
    CollectionShape element = whole.element();
    int count = use.arguments().size();
    return switch (use.name()) {
      case "mapValues" ->
          viewOf(receiver, scope).of(Kind.TUPLE.of(element.part(0), given(use, scope)));
      case "filterKeys" -> viewOf(receiver, scope).of(element);
      case "asScala" -> Kind.FROM_JAVA.of();
      case "toBuffer" -> Kind.MUTABLE.of(element);
      case "getAs" ->
          use.typeArguments().size() == 1 ? ofType(use.typeArguments().get(0), scope) : UNKNOWN;
      case "toSeq" -> Kind.SEQ.of(element);
      case "toMap" -> Kind.MAP.of(element);
      case "toList", "toVector", "toArray", "iterator", "headOption", "lastOption", "find" ->
          Kind.OTHER.of(element);
      case "values" -> Kind.OTHER.of(element.part(1));
      case "map", "collect" -> count == 1 ? whole.holding(given(use, scope)) : UNKNOWN;
      case "flatMap" -> whole.holding(given(use, scope).element());
      case "flatten" -> whole.holding(element.element());
      case "zip", "zipWithIndex" -> whole.holding(Kind.TUPLE.of(element, UNKNOWN));
      case "groupBy" -> Kind.MAP.of(Kind.TUPLE.of(UNKNOWN, whole));
      // The groups of an iterator are immutable.
      case "grouped", "sliding" -> whole.kind() == Kind.MUTABLE ? Kind.OTHER.of(whole) : UNKNOWN;
      case "partition", "span", "splitAt" -> Kind.TUPLE.of(whole, whole);
      case "unzip" -> Kind.TUPLE.of(whole.holding(element.part(0)), whole.holding(element.part(1)));
      case "head", "last", Nodes.ELEMENT -> element;
      case "foldLeft" -> {
        CollectionShape seed =
            count == 1 ? shapeOf(use.arguments().get(0).value(), scope) : UNKNOWN;
        // A view must be mended in the seed, and not after the fold.
        yield seed.mayBeView() ? UNKNOWN : seed;
      }
      case "get" -> count == 0 ? element : Kind.OTHER.of(lookUp(whole));
      case "getOrElse", "getOrElseUpdate" ->
          count == 0
              ? UNKNOWN
              : (count == 1 ? element : element.part(1))
                  .or(shapeOf(use.arguments().get(count - 1).value(), scope));
      case "->" ->
          count == 1
              ? Kind.TUPLE.of(whole, shapeOf(use.arguments().get(0).value(), scope))
              : UNKNOWN;
      case "reverse", "distinct", "tail", "init", "sorted" -> whole;
      default ->
          whole.kind() == Kind.TUPLE && use.name().matches("_[1-9]")
              ? whole.part(use.name().charAt(1) - '1')
              : KEEP_THE_TYPE.contains(use.name()) ? whole : UNKNOWN;
    };
  }

  private Kind viewOf(Node receiver, LexicalScope scope) {
    return shapeOf(receiver, scope).kind() == Kind.VIEW
            || CollectionShape.of(typer.typeOf(receiver, scope)).kind() == Kind.MAP
        ? Kind.VIEW
        : Kind.MAYBE_VIEW;
  }

  /** What the call's function gives. */
  private CollectionShape given(Use call, LexicalScope scope) {
    return functionOf(call, scope).map(body -> shapeOf(body.node(), body.scope())).orElse(UNKNOWN);
  }
}
