package dev.sparkvet.analyzer.part;

import static java.util.stream.Collectors.toSet;

import dev.sparkvet.analyzer.Request;
import dev.sparkvet.analyzer.config.Configuration;
import dev.sparkvet.analyzer.facts.CallPattern;
import dev.sparkvet.analyzer.input.Problems;
import dev.sparkvet.analyzer.rule.Rule;
import dev.sparkvet.analyzer.rule.RuleInfo;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What the steps of one analysis share. */
public record Run(
    Request request,
    Configuration configuration,
    List<Rule> rules,
    Problems problems,
    Summary summary) {

  public Run(Request request, Configuration configuration, List<Rule> rules) {
    this(request, configuration, rules, new Problems(), new Summary(request.workingFolder()));
  }

  /** The calls that these rules ask for. */
  public Set<CallPattern> patterns(Predicate<RuleInfo> wanted) {
    return rules.stream()
        .map(Rule::info)
        .filter(wanted)
        .flatMap(info -> info.calls().stream())
        .collect(toSet());
  }

  public Optional<Rule> rule(String id) {
    return rules.stream().filter(rule -> rule.info().id().equals(id)).findFirst();
  }
}
