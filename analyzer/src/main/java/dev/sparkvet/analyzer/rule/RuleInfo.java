package dev.sparkvet.analyzer.rule;

import dev.sparkvet.analyzer.facts.CallPattern;
import dev.sparkvet.analyzer.target.Platform;
import dev.sparkvet.analyzer.target.Target;
import java.util.Collection;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What the engine must know of a rule.
 *
 * @param onDatabricks the highest severity that it has on Databricks
 * @param onSpark the highest severity that it has on plain Spark
 * @param calls the calls that readers must collect for it
 * @param watchedOn the targets on which it looks at those calls
 * @param lifecycle whether it is about who owns the context and the JVM; such a rule also sees the
 *     library calls that own code reaches, and spares modules that are no part of a job
 */
public record RuleInfo(
    String id,
    Severity onDatabricks,
    Severity onSpark,
    Set<CallPattern> calls,
    Predicate<Target> watchedOn,
    boolean lifecycle,
    Fixability fixability) {

  public static RuleInfo of(String id, Severity onDatabricks, Severity onSpark) {
    return new RuleInfo(
        id, onDatabricks, onSpark, Set.of(), target -> true, false, Fixability.NONE);
  }

  public RuleInfo watching(Collection<CallPattern> patterns) {
    return new RuleInfo(
        id, onDatabricks, onSpark, Set.copyOf(patterns), watchedOn, lifecycle, fixability);
  }

  /** Elsewhere the rule gets no calls, and source need not be typed for it. */
  public RuleInfo onlyOn(Predicate<Target> targets) {
    return new RuleInfo(id, onDatabricks, onSpark, calls, targets, lifecycle, fixability);
  }

  public RuleInfo aboutLifecycle() {
    return new RuleInfo(id, onDatabricks, onSpark, calls, watchedOn, true, fixability);
  }

  public RuleInfo fixing(Fixability kind) {
    return new RuleInfo(id, onDatabricks, onSpark, calls, watchedOn, lifecycle, kind);
  }

  public Severity severityOn(Platform platform) {
    return platform == Platform.DATABRICKS ? onDatabricks : onSpark;
  }
}
