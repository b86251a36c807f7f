package dev.sparkvet.analyzer.engine;

import dev.sparkvet.analyzer.facts.Location;
import dev.sparkvet.analyzer.part.CompiledPart;
import dev.sparkvet.analyzer.part.Part;
import dev.sparkvet.analyzer.rule.Finding;
import dev.sparkvet.analyzer.rule.Report;

/** A finding, with the report that it was made of and the part that it was seen in. */
public record Sighting(Finding finding, Report report, Part part) {

  public boolean isCompiled() {
    return part instanceof CompiledPart;
  }

  /** Where the rule saw it, before it was moved to its source. */
  public Location seenAt() {
    return report.location();
  }

  public Sighting with(Finding changed) {
    return new Sighting(changed, report, part);
  }
}
