package dev.sparkvet.analyzer.engine;

import dev.sparkvet.analyzer.facts.JobTask;
import dev.sparkvet.analyzer.facts.Located;
import dev.sparkvet.analyzer.facts.Location;
import dev.sparkvet.analyzer.facts.MainClass;
import dev.sparkvet.analyzer.part.CompiledPart;
import dev.sparkvet.analyzer.part.Part;
import dev.sparkvet.analyzer.part.SourcePart;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which class starts each part's job, and which part must hold it. */
final class MainClasses {
  private final @Nullable String option;
  private final List<Part> optionHolders;

  MainClasses(Optional<String> option, List<Part> parts) {
    this.option = option.orElse(null);
    this.optionHolders = option.map(name -> holders(name, parts)).orElse(List.of());
  }

  /** Among several JARs or modules, {@code --main-class} means those that have the class. */
  private static List<Part> holders(String name, List<Part> parts) {
    List<Part> code = parts.stream().filter(CompiledPart.class::isInstance).toList();
    Stream<Part> notBuilt =
        parts.stream()
            .filter(SourcePart.class::isInstance)
            .filter(source -> code.stream().noneMatch(built -> built.home().equals(source.home())));
    List<Part> candidates = Stream.concat(code.stream(), notBuilt).toList();
    List<Part> having =
        candidates.stream().filter(part -> part.scope(null).find(name).isPresent()).toList();
    if (!having.isEmpty()) {
      return having;
    }
    return code.isEmpty() ? candidates : code;
  }

  Optional<MainClass> of(Part part, @Nullable JobTask task) {
    if (option != null) {
      return Optional.of(new MainClass(option, MainClass.Origin.OPTION, Location.of(part.path())));
    }
    if (task != null && task.mainClass() != null) {
      Located<String> named = task.mainClass();
      return Optional.of(new MainClass(named.value(), MainClass.Origin.JOB_SPEC, named.location()));
    }
    return part.namedMainClass();
  }

  boolean mustBeIn(Part part, MainClass main, @Nullable JobTask task) {
    return main.origin() == MainClass.Origin.OPTION
        ? optionHolders.stream().map(Part::path).anyMatch(part.path()::equals)
            && part.answersFor(main, task)
        : part.answersFor(main, task);
  }
}
