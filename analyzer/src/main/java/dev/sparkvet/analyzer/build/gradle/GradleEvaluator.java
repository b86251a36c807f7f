package dev.sparkvet.analyzer.build.gradle;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sparkvet.analyzer.build.BuildFiles;
import dev.sparkvet.analyzer.build.script.Evaluator;
import dev.sparkvet.analyzer.build.script.Expr;
import dev.sparkvet.analyzer.build.script.Scope;
import dev.sparkvet.analyzer.build.script.Text;
import dev.sparkvet.analyzer.build.script.Value;
import dev.sparkvet.analyzer.build.script.Value.Closure;
import dev.sparkvet.analyzer.build.script.Value.Seq;
import dev.sparkvet.analyzer.build.script.Value.Unknown;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks Gradle scripts, and notes on each project what they say about it. */
final class GradleEvaluator extends Evaluator {
  private static final Set<String> SELECTORS =
      Set.of(
          "named",
          "getByName",
          "getAt",
          "get",
          "create",
          "register",
          "maybeCreate",
          "withType",
          "findByName");
  private static final Set<String> PASS_THROUGH =
      Set.of("configure", "configureEach", "all", "get", "apply", "with", "run", "asProvider");
  private static final Set<String> PROJECT_MEMBERS =
      Set.of("configurations", "sourceSets", "tasks", "ext", "extra", "properties");

  private final GradleBuild build;
  private final GradleQueries queries;
  private final Set<Path> running = new HashSet<>();
  private Node delegate;

  GradleEvaluator(GradleBuild build, Node root) {
    this.build = build;
    this.queries = new GradleQueries(build);
    this.delegate = root;
  }

  void runScript(Path file, GradleProject project) {
    if (Files.isRegularFile(file) && running.add(file)) {
      Expr.Block script = build.parse(file);
      Node before = delegate;
      delegate = new Node(project, "", script.span());
      runBody(script, build.definitions());
      delegate = before;
      running.remove(file);
    }
  }

  @Override
  protected boolean isLazy() {
    return false;
  }

  @Override
  protected Value unbound(Expr.Name name) {
    Node project = new Node(delegate.project(), "", name.span());
    return switch (name.name()) {
      case "project", "settings", "providers" -> project;
      case "this", "delegate" -> delegate;
      default ->
          queries
              .projectMember(project, name.name())
              .orElseGet(
                  () -> {
                    boolean global =
                        PROJECT_MEMBERS.contains(name.name())
                            || build.isCatalog(name.name())
                            || name.name().equals("projects");
                    Node named = (global ? project : delegate).child(name.name(), name.span());
                    return delegate.path().equals("plugins") ? note(named, List.of()) : named;
                  });
    };
  }

  @Override
  protected void assign(Expr.Assign assignment, Value value, Scope scope) {
    Node owner = delegate;
    String name;
    if (assignment.target() instanceof Expr.Name variable) {
      name = variable.name();
    } else if (assignment.target() instanceof Expr.Call member
        && member.target() != null
        && evaluate(member.target(), scope) instanceof Node node) {
      owner = node;
      name = member.name();
    } else {
      return;
    }
    if (owner.isExtension()
        || (owner.path().isEmpty() && owner.project().property(name).isPresent())) {
      owner.project().properties.put(name, value);
    }
    note(owner.child(name, assignment.span()), List.of(value));
  }

  @Override
  protected Value call(@Nullable Value target, Expr.Call call, List<Value> arguments, Scope scope) {
    String name = call.name();
    if (name.equals("with")
        && arguments.size() == 2
        && arguments.get(0) instanceof Value.Members object
        && arguments.get(1) instanceof Closure block) {
      Scope inside = new Scope(block.scope());
      inside.importAll(object.scope());
      return invoke(new Closure(block.lambda(), inside), List.of());
    }
    if (target != null && !(target instanceof Node)) {
      return name.equals("asProvider") ? target : new Unknown(call.span());
    }
    Node node =
        target instanceof Node given
            ? new Node(given.project(), given.path(), call.span())
            : new Node(delegate.project(), delegate.path(), call.span());
    List<Value> plain =
        arguments.stream().filter(argument -> !(argument instanceof Closure)).toList();
    Optional<Value> value =
        queries.call(node, name, plain, target == null || node.path().isEmpty());
    Value subject = value.orElseGet(() -> reach(node, name, plain));
    if (!name.matches("do(First|Last)")) {
      for (Value argument : arguments) {
        if (argument instanceof Closure block) {
          configure(subject, block);
        }
      }
    }
    return subject;
  }

  /** Notes a call on the model, and gives the part of it that the call's block configures. */
  private Value reach(Node node, String name, List<Value> arguments) {
    Value first = arguments.isEmpty() ? Seq.EMPTY : arguments.get(0);
    Optional<String> key = Value.text(first);
    if (node.isExtension() && name.equals("set") && key.isPresent() && arguments.size() == 2) {
      node.project()
          .properties
          .put(key.get(), isInDoubt() ? new Unknown(node.span()) : arguments.get(1));
    } else if (SELECTORS.contains(name) && !arguments.isEmpty() && !node.path().equals("plugins")) {
      return node.child(
          first instanceof Node type ? type.lastName() : key.orElse("?"), node.span());
    } else if (name.equals("apply") && !arguments.isEmpty()) {
      Map<String, Value> options = entries(arguments);
      Value.text(options.get("from"))
          .flatMap(path -> BuildFiles.resolve(node.project().folder, path))
          .ifPresent(file -> runScript(file, node.project()));
      applyPlugin(node, options.getOrDefault("plugin", node.path().isEmpty() ? Seq.EMPTY : first));
      if (first instanceof Value.Bool applied
          && !applied.value()
          && node.path().startsWith("plugins.")) {
        build.withdrawPlugin(node.project());
      }
    } else if (node.path().equals("plugins") && name.matches("id|alias")) {
      applyPlugin(
          node,
          first instanceof Node alias ? build.catalogEntry(alias.path()).orElse(first) : first);
      return node.child(name, node.span());
    } else if (!PASS_THROUGH.contains(name) && !name.equals("set")) {
      return note(node.child(name, node.span()), arguments);
    } else if (name.equals("set")) {
      note(node, arguments);
    }
    return node;
  }

  private void applyPlugin(Node node, Value id) {
    if (id instanceof Text) {
      note(new Node(node.project(), "plugin", node.span()), List.of(id));
      Value.text(id)
          .flatMap(build::conventionPlugin)
          .ifPresent(script -> runScript(script, node.project()));
    }
  }

  private void configure(Value subject, Closure block) {
    for (Value item : Value.flatten(subject)) {
      if (item instanceof Node node) {
        Node before = delegate;
        delegate = node;
        invoke(block, List.of(node));
        delegate = before;
      } else if (item instanceof Unknown choice) {
        choice.options().forEach(option -> possibly(() -> configure(option, block)));
      }
    }
  }

  @CanIgnoreReturnValue
  private Node note(Node node, List<Value> arguments) {
    node.project()
        .events
        .add(new GradleProject.Event(node.path(), arguments, node.span(), isInDoubt()));
    build.observe(node, arguments);
    return node;
  }
}
