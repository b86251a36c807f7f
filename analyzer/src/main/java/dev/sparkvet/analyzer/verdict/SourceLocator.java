package dev.sparkvet.analyzer.verdict;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.sparkvet.analyzer.facts.Call;
import dev.sparkvet.analyzer.facts.ClassInfo;
import dev.sparkvet.analyzer.facts.CodeSite;
import dev.sparkvet.analyzer.facts.Location;
import dev.sparkvet.analyzer.input.PathNames;
import dev.sparkvet.analyzer.input.TextFiles;
import dev.sparkvet.analyzer.part.Part;
import dev.sparkvet.analyzer.project.CodeHome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the source line behind a place in one of the job's own compiled classes. */
final class SourceLocator {
  /** Where a call is made without its name being written. */
  private static final Pattern IMPLICIT_CALL =
      Pattern.compile("\\b(try|Using|use|super|extends|new)\\b");

  private final List<Path> checkedSources;
  private final Map<CodeHome, Map<String, List<Path>>> byFileName = new HashMap<>();
  private final Map<Path, List<String>> lines = new HashMap<>();
  private final Map<Path, Map<Location, CodeSite>> classesByPart = new HashMap<>();

  SourceLocator(List<Path> checkedSources) {
    this.checkedSources = checkedSources;
  }

  /** The source file of the class at this place, when exactly one fits. */
  Optional<Path> sourceOf(Location place, Part part) {
    CodeSite declaration = place.isCompiled() ? classesOf(part).get(place.atLine(0)) : null;
    if (declaration == null || declaration.sourceFile() == null) {
      return Optional.empty();
    }
    String packageName = ClassInfo.packageOf(declaration.className());
    List<Path> fitting =
        sourcesOf(part.home()).getOrDefault(declaration.sourceFile(), List.of()).stream()
            .filter(file -> declaresPackage(file, packageName))
            .toList();
    List<Path> near = fitting.stream().filter(f -> f.startsWith(part.home().directory())).toList();
    List<Path> best = near.isEmpty() ? fitting : near;
    return best.size() == 1 ? Optional.of(best.get(0)) : Optional.empty();
  }

  /** The place in source, or the place itself when there is no such line. */
  Location inSource(Location place, Part part) {
    return sourceOf(place, part)
        .filter(file -> place.line() > 0 && place.line() <= linesOf(file).size())
        .map(file -> Location.ofLine(file, place.line()))
        .orElse(place);
  }

  /** Whether the line can be the one that was compiled into this call. */
  boolean mayMake(Location line, Call call) {
    String name = call.isInLibrary() ? call.chain().get(0).method() : call.target().name();
    String text = linesOf(line.file()).get(line.line() - 1);
    return text.contains(name) || name.equals("apply") || IMPLICIT_CALL.matcher(text).find();
  }

  private Map<Location, CodeSite> classesOf(Part part) {
    return classesByPart.computeIfAbsent(
        part.path(),
        key -> {
          Map<Location, CodeSite> sites = new HashMap<>();
          for (ClassInfo type : part.classes()) {
            Location file = type.site().location().atLine(0);
            sites.put(file, type.site());
            sites.putIfAbsent(companionOf(file), type.site());
          }
          return sites;
        });
  }

  private static Location companionOf(Location classFile) {
    String name = Objects.toString(classFile.entry(), classFile.file().toString());
    String companion = name.substring(0, name.lastIndexOf('.')) + "$.class";
    return classFile.entry() == null
        ? Location.of(Path.of(companion))
        : Location.ofEntry(classFile.file(), companion);
  }

  private Map<String, List<Path>> sourcesOf(CodeHome home) {
    return byFileName.computeIfAbsent(
        home,
        key ->
            Stream.concat(key.visibleSources().stream(), checkedSources.stream())
                .distinct()
                .collect(groupingBy(file -> PathNames.nameOf(file))));
  }

  /** Scala may split the name over several clauses, and need not follow the folders. */
  private boolean declaresPackage(Path file, String packageName) {
    String declared =
        linesOf(file).stream()
            .map(String::strip)
            .filter(line -> line.startsWith("package "))
            .map(line -> line.replaceFirst("package\\s+(object\\s+)?([^\\s;:{/]*).*", "$2"))
            .collect(joining("."));
    return declared.replace("`", "").equals(packageName);
  }

  private List<String> linesOf(Path file) {
    return lines.computeIfAbsent(
        file,
        key -> {
          try {
            return TextFiles.read(key).lines().toList();
          } catch (IOException e) {
            // The finding then stays in its class.
            return List.of();
          }
        });
  }
}
