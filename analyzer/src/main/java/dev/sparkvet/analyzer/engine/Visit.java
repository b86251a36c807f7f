package dev.sparkvet.analyzer.engine;

import dev.sparkvet.analyzer.part.Part;
import java.util.List;

/** How one rule fared on one part, over all the ways that the part is run. */
public final class Visit {
  private final Part part;
  private boolean looked;
  private boolean limited;

  Visit(Part part) {
    this.part = part;
  }

  /** Notes that the rule asked for facts that these kinds of part hold. */
  void askedFor(Class<?>... kinds) {
    looked |= List.of(kinds).contains(part.getClass());
  }

  /** Notes that the rule lacked something, or could not decide. */
  public void limit() {
    limited = true;
  }

  /** A rule that never asked for what the part holds could not have found fault with it. */
  public boolean hasLooked() {
    return looked;
  }

  public boolean wasLimited() {
    return limited;
  }
}
