package dev.sparkvet.analyzer.engine;

import dev.sparkvet.analyzer.part.Part;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;

/** Each rule's visit to each part. A rule that is off for a part makes none. */
public final class Visits {
  private final IdentityHashMap<Part, Map<String, Visit>> visits = new IdentityHashMap<>();

  Visit begin(Part part, String ruleId) {
    return visits
        .computeIfAbsent(part, key -> new HashMap<>())
        .computeIfAbsent(ruleId, key -> new Visit(part));
  }

  public Optional<Visit> of(Part part, String ruleId) {
    return Optional.ofNullable(visits.getOrDefault(part, Map.of()).get(ruleId));
  }
}
