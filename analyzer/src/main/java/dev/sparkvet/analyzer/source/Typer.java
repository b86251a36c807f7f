package dev.sparkvet.analyzer.source;

import static java.util.Objects.requireNonNull;

import dev.sparkvet.analyzer.facts.MethodId;
import dev.sparkvet.analyzer.source.Symbol.Declared;
import dev.sparkvet.analyzer.source.Symbol.External;
import dev.sparkvet.analyzer.source.Symbol.Named;
import dev.sparkvet.analyzer.source.Type.Kind;
import dev.sparkvet.analyzer.source.form.Node;
import dev.sparkvet.analyzer.source.form.Node.Alias;
import dev.sparkvet.analyzer.source.form.Node.Block;
import dev.sparkvet.analyzer.source.form.Node.Branches;
import dev.sparkvet.analyzer.source.form.Node.Case;
import dev.sparkvet.analyzer.source.form.Node.Cast;
import dev.sparkvet.analyzer.source.form.Node.Change;
import dev.sparkvet.analyzer.source.form.Node.ClassDef;
import dev.sparkvet.analyzer.source.form.Node.Jump;
import dev.sparkvet.analyzer.source.form.Node.Literal;
import dev.sparkvet.analyzer.source.form.Node.Method;
import dev.sparkvet.analyzer.source.form.Node.New;
import dev.sparkvet.analyzer.source.form.Node.This;
import dev.sparkvet.analyzer.source.form.Node.Try;
import dev.sparkvet.analyzer.source.form.Node.Use;
import dev.sparkvet.analyzer.source.form.Node.Variable;
import dev.sparkvet.analyzer.source.form.Nodes;
import dev.sparkvet.analyzer.source.form.SourceFile;
import dev.sparkvet.analyzer.source.form.TypeRef;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gives expressions their types. Each file that is read has its own, so that no result depends on
 * what was read before.
 */
final class Typer {
  private static final Set<String> CLOSEABLE =
      Set.of("java.io.Closeable", "java.lang.AutoCloseable");
  private static final Set<String> GIVE_A_CLASS = Set.of("getClass", "classOf");

  private final Scope root;
  private final Classes classes = new Classes(this);
  private final Signatures signatures = new Signatures(this, classes);
  private final Names names;
  private final IdentityHashMap<Node, Type> types = new IdentityHashMap<>();
  private final IdentityHashMap<Use, Symbol> callees = new IdentityHashMap<>();

  Typer(Supplier<ProjectIndex> project, Wanted wanted, SourceFile file) {
    root = Scope.of(file);
    names = new Names(this, classes, new Packages(project, root), wanted);
  }

  Scope root() {
    return root;
  }

  Names names() {
    return names;
  }

  Classes classes() {
    return classes;
  }

  Signatures signatures() {
    return signatures;
  }

  /** The type of an expression, or of what a variable, method or alias gives. */
  Type typeOf(Node node, Scope scope) {
    if (node instanceof Literal literal) {
      return literal.type() == null ? Type.UNKNOWN : Type.instance(literal.type());
    }
    // A node that is met again while it is being typed is unknown, which ends a cycle.
    Type known = types.putIfAbsent(node, Type.UNKNOWN);
    if (known != null) {
      return known;
    }
    Type type = infer(node, scope);
    types.put(node, type);
    return type;
  }

  private Type infer(Node node, Scope scope) {
    if (node instanceof Use use) {
      return resultOf(use, scope);
    } else if (node instanceof New created) {
      return typeOf(created, scope);
    } else if (node instanceof This self) {
      Scope body = scope.enclosingClass(self.className());
      Kind kind = self.isSuper() ? Kind.SUPER : Kind.INSTANCE;
      return body == null ? Type.UNKNOWN : classes.typeOf(body).as(kind);
    } else if (node instanceof Cast cast) {
      return resolve(cast.type(), scope);
    } else if (node instanceof Block block && !block.statements().isEmpty()) {
      Scope last = scope.enter(block, block.statements()).at(block.statements().size() - 1);
      return last.node() instanceof Node.Declaration ? Type.UNKNOWN : typeOf(last.node(), last);
    } else if (node instanceof Branches branches) {
      return joinCases(Type.NOTHING, branches, branches.cases(), scope);
    } else if (node instanceof Try attempt) {
      return joinCases(typeOf(attempt.body(), scope), attempt, attempt.handlers(), scope);
    } else if (node instanceof Variable variable) {
      return typeOfVariable(variable, scope);
    } else if (node instanceof Method method) {
      Scope inside = scope.enter(method);
      return method.result() == null
          ? typeOf(method.body(), inside)
          : resolve(method.result(), inside);
    } else if (node instanceof Alias alias) {
      return resolve(alias.type(), scope);
    }
    return node instanceof Jump ? Type.NOTHING : Type.UNKNOWN;
  }

  private Type typeOf(New created, Scope scope) {
    if (created.body() != null) {
      return classes.typeOf(classes.bodyOf(created.body(), scope));
    }
    Type type = resolve(created.type(), scope);
    return type.is(TypeRef.TUPLE)
        ? type.with(created.arguments().stream().map(part -> typeOf(part.value(), scope)).toList())
        : type;
  }

  private Type typeOfVariable(Variable variable, Scope site) {
    Node initializer = variable.initializer();
    if (variable.type() == null) {
      return initializer == null ? site.passed() : typeOf(initializer, site);
    }
    Type declared = resolve(variable.type(), site);
    if (CLOSEABLE.contains(declared.name())
        && initializer != null
        && variable.change() != Change.ASSIGNED
        && site.owner() instanceof Block) {
      return typeOf(initializer, site);
    }
    return declared.is(TypeRef.BY_NAME) ? declared.argument(0) : declared;
  }

  private Type joinCases(Type first, Node owner, List<Case> cases, Scope scope) {
    List<Type> results = new ArrayList<>(List.of(first));
    cases.forEach(each -> results.add(typeOf(each.body(), scope.enter(owner, each.bindings()))));
    return join(results);
  }

  /** The type of a value that comes from any of these. One that is unknown contradicts no other. */
  Type join(List<Type> alternatives) {
    Type joined = Type.NOTHING;
    boolean hasUnknown = false;
    for (Type next : alternatives) {
      if (!next.isKnown()) {
        hasUnknown = true;
      } else if (joined.is(Nodes.NOTHING)) {
        joined = next;
      } else if (inherits(next, joined)) {
        joined = next.is(joined.name()) && !joined.argument(0).isKnown() ? next : joined;
      } else if (inherits(joined, next)) {
        joined = next;
      } else if (!next.is(Nodes.NOTHING)) {
        return Type.UNKNOWN;
      }
    }
    return hasUnknown && joined.is(Nodes.NOTHING) ? Type.UNKNOWN : joined;
  }

  private boolean inherits(Type type, Type ancestor) {
    return classes.lineage(type).stream().anyMatch(each -> each.is(ancestor.name()));
  }

  Type resolve(TypeRef written, Scope scope) {
    if (written.name().isEmpty()) {
      return Type.UNKNOWN;
    }
    Query query = Query.type(written.name());
    Symbol found =
        written.qualifier() == null
            ? names.lookUp(query, scope)
            : names.member(typeOf(written.qualifier(), scope), query);
    if (!(found instanceof Named named)) {
      return Type.UNKNOWN;
    }
    // The arguments of an alias are not those of the type that it stands for.
    return written.arguments().isEmpty() || !named.type().arguments().isEmpty()
        ? named.type()
        : named.type().with(written.arguments().stream().map(a -> resolve(a, scope)).toList());
  }

  /** What a use refers to or calls. Scala's {@code f(x)} on a value calls its {@code apply}. */
  Symbol calleeOf(Use use, Scope scope) {
    Symbol known = callees.get(use);
    if (known != null) {
      return known;
    }
    Query query = Query.of(use, scope);
    Symbol callee =
        use.target() == null
            ? names.lookUp(query, scope)
            : names.member(typeOf(use.target(), scope), query);
    if (callee == null) {
      callee = Symbol.UNKNOWN;
    } else if (scope.file().isScala() && !use.argumentLists().isEmpty() && isValue(callee)) {
      callee = applyOf(valueOf(callee), query.named("apply"));
    }
    callees.put(use, callee);
    return callee;
  }

  private static boolean isValue(Symbol symbol) {
    return symbol instanceof Declared declared
        ? !(declared.site().node() instanceof Method method) || method.parameterLists().isEmpty()
        : symbol instanceof Named;
  }

  private Symbol applyOf(Type function, Query apply) {
    if (function.kind() == Kind.PACKAGE) {
      return Symbol.UNKNOWN;
    }
    Symbol declared = names.knownMember(function, apply);
    if (declared != null) {
      return declared;
    }
    // A case class, or any class in Scala 3, is made without `new`.
    Scope body = function.members();
    if (body != null && Classes.isObject(function)) {
      Query companion = Query.type(((ClassDef) body.owner()).name());
      return names.lookUp(companion, requireNonNull(body.parent())) instanceof Named named
          ? new External(named.type(), MethodId.CONSTRUCTOR)
          : Symbol.UNKNOWN;
    }
    boolean isClass = body != null || Library.KNOWN.isClass(function.name());
    return function.kind() == Kind.STATIC && isClass
        ? new External(function.as(Kind.INSTANCE), MethodId.CONSTRUCTOR)
        : new External(function, apply.name());
  }

  private Type resultOf(Use use, Scope scope) {
    // No file declares these, and an undeclared name would pass for a package.
    if (use.target() == null && GIVE_A_CLASS.contains(use.name())) {
      return Type.instance("java.lang.Class");
    }
    Symbol callee = calleeOf(use, scope);
    if (callee instanceof External member) {
      return signatures.result(member, use, scope);
    }
    boolean isAppliedFurther =
        callee instanceof Declared declared
            && declared.site().node() instanceof Method method
            && use.argumentLists().size() > Math.max(1, method.parameterLists().size());
    return isAppliedFurther ? Type.UNKNOWN : valueOf(callee);
  }

  /** Overloads that fit a call equally must agree on its type. */
  private Type valueOf(Symbol symbol) {
    if (!(symbol instanceof Declared declared)) {
      return symbol instanceof Named named ? named.type() : Type.UNKNOWN;
    }
    List<Type> results = declared.sites().stream().map(site -> typeOf(site.node(), site)).toList();
    Type first = results.get(0);
    boolean agree = results.stream().allMatch(result -> result.is(first.name()));
    return agree && first.kind() != Kind.PACKAGE ? first : Type.UNKNOWN;
  }
}
