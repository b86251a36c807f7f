package dev.sparkvet.analyzer.engine;

import static java.util.stream.Collectors.toSet;

import dev.sparkvet.analyzer.facts.BuildModule;
import dev.sparkvet.analyzer.facts.CallPattern;
import dev.sparkvet.analyzer.facts.CodeSite;
import dev.sparkvet.analyzer.facts.ConnectClient;
import dev.sparkvet.analyzer.facts.Guard;
import dev.sparkvet.analyzer.facts.Location;
import dev.sparkvet.analyzer.facts.SentFunction;
import dev.sparkvet.analyzer.facts.TracedCall;
import dev.sparkvet.analyzer.part.OpenJars;
import dev.sparkvet.analyzer.part.Part;
import dev.sparkvet.analyzer.project.CodeHome;
import dev.sparkvet.analyzer.source.ConnectFacts;
import dev.sparkvet.analyzer.spark.TracedCalls;
import dev.sparkvet.analyzer.spark.UploadArguments;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A part as a Connect client, with the sessions and uploads of all code that runs with it. */
final class PartAsClient implements ConnectClient {
  private final CodeHome home;
  private final ClassPlaces places;
  private final List<TracedCall> calls;
  private final List<TracedCall> ownCalls;
  private final List<Upload> uploads;
  private final List<SentFunction> functions;
  private final Map<String, List<Place>> placesByClass = new HashMap<>();

  /**
   * Puts the facts together.
   *
   * @param around the calls on sessions in the rest of the program
   * @param unread the files of the program that may hold more
   */
  PartAsClient(
      Part part, ConnectFacts own, List<TracedCall> around, List<Path> unread, OpenJars jars) {
    this.home = part.home();
    this.places = new ClassPlaces(part, jars);
    this.ownCalls = runLocally(own.sessionCalls().stream());
    this.calls = runLocally(Stream.concat(own.sessionCalls().stream(), around.stream()));
    this.uploads =
        places.resolve(
            Stream.concat(
                    calls.stream()
                        .filter(PartAsClient::isUpload)
                        .flatMap(call -> UploadArguments.of(call).stream()),
                    unread.stream().map(file -> UploadArguments.unknown(Location.of(file))))
                .toList());
    this.functions =
        own.functions().stream()
            .filter(function -> function.guard() != Guard.ON_DATABRICKS)
            .map(this::throughJars)
            .toList();
  }

  private static List<TracedCall> runLocally(Stream<TracedCall> calls) {
    return calls.filter(call -> call.guard() != Guard.ON_DATABRICKS).distinct().toList();
  }

  private static boolean isUpload(TracedCall call) {
    return CallPattern.anyMatches(TracedCalls.UPLOADS, call.target());
  }

  /** Adds what the function needs by way of the uploaded JARs that it calls. */
  private SentFunction throughJars(SentFunction function) {
    Set<Path> uploaded =
        uploads.stream().flatMap(upload -> upload.places().stream()).collect(toSet());
    Set<SentFunction.Use> all = new LinkedHashSet<>(function.uses());
    Deque<SentFunction.Use> pending = new ArrayDeque<>(all);
    while (!pending.isEmpty()) {
      SentFunction.Use use = pending.remove();
      placesOf(use.className()).stream()
          .map(Place::path)
          .filter(uploaded::contains)
          .flatMap(path -> places.jar(path).stream())
          .flatMap(jar -> jar.needsOf(use).stream())
          .filter(all::add)
          .forEach(pending::add);
    }
    return function.withUses(List.copyOf(all));
  }

  @Override
  public List<Session> sessions() {
    return calls.stream().filter(call -> !isUpload(call)).flatMap(PartAsClient::session).toList();
  }

  private static Stream<Session> session(TracedCall call) {
    String name = call.target().name();
    if (name.equals("builder")) {
      return Stream.of(new Session(true, true, call.guard(), call.site()));
    } else if (name.equals("remote")) {
      // Such an address starts a server beside the client.
      boolean local = call.argument(0).constant() instanceof String url && url.startsWith("local");
      return Stream.of(new Session(!local, false, call.guard(), call.site()));
    } else if (call.receiver().andSources().anyMatch(step -> step.isCallOf(Set.of("remote")))) {
      return Stream.empty();
    }
    boolean remote =
        call.receiver().andSources().anyMatch(v -> "spark.remote".equals(v.constant()));
    return Stream.of(new Session(remote, false, call.guard(), call.site()));
  }

  @Override
  public List<Upload> uploads() {
    return uploads;
  }

  @Override
  public List<TracedCall> ownUploads() {
    return ownCalls.stream().filter(PartAsClient::isUpload).toList();
  }

  @Override
  public List<SentFunction> functions() {
    return functions;
  }

  @Override
  public List<Place> placesOf(String className) {
    return placesByClass.computeIfAbsent(className, places::of);
  }

  @Override
  public List<BuildModule> modules() {
    return home.modulesRunningWith();
  }

  @Override
  public Set<String> taskMainClasses() {
    return home.project().jobs().specs().tasks().stream()
        .flatMap(task -> Stream.ofNullable(task.mainClass()))
        .map(name -> CodeSite.topLevelOf(name.value()))
        .collect(toSet());
  }
}
