package dev.sparkvet.analyzer.part;

import dev.sparkvet.analyzer.facts.ClassInfo;
import dev.sparkvet.analyzer.facts.ClassScope;
import dev.sparkvet.analyzer.project.CodeHome;
import java.util.Collection;
import java.util.Optional;

/** The classes that a module's sources, and its siblings', declare. */
record SourceScope(CodeHome home, boolean isWholeJob) implements ClassScope {
  @Override
  public Extent extent() {
    return isWholeJob ? Extent.OWN_CODE : Extent.PARTIAL;
  }

  @Override
  public Optional<ClassInfo> find(String name) {
    return home.sources().findClass(name);
  }

  @Override
  public Collection<String> names() {
    return home.sources().classNames();
  }
}
