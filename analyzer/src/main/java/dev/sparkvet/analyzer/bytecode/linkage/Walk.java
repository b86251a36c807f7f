package dev.sparkvet.analyzer.bytecode.linkage;

import dev.sparkvet.analyzer.archive.ServiceFiles;
import dev.sparkvet.analyzer.bytecode.BytecodeReader;
import dev.sparkvet.analyzer.bytecode.linkage.ClassPath.Member;
import dev.sparkvet.analyzer.facts.MethodId;
import dev.sparkvet.analyzer.input.Problems;
import dev.sparkvet.analyzer.input.UsageException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.Opcodes;

/**
 * Follows calls from the job's entry points, surest routes first. A virtual call is followed only
 * into classes that reached code creates.
 */
final class Walk {
  static final String DATA_SOURCES = "org.apache.spark.sql.sources.DataSourceRegister";

  private static final String MAIN = "main([Ljava/lang/String;)V";

  /** Routes with more doubts are mostly ones that never run, and there are very many of them. */
  private static final int MOST_DOUBTS = 2;

  private final LinkedJob job;
  private final ClassPath classes;
  private final Links links;
  private final Sightings seen;
  private final Problems problems;
  private final int mostDoubts;
  private final List<Deque<Runnable>> pendingByRank = new ArrayList<>();
  private final Map<Object, Integer> queuedAtRank = new HashMap<>();
  private final Map<LinkedClass, Map<LinkedClass, Route>> createdBySupertype = new HashMap<>();
  private final Map<LinkedClass, Map<String, Route>> callsByOwner = new HashMap<>();

  Walk(LinkedJob job, ClassPath classes, Links links, Sightings seen, Problems problems) {
    this.job = job;
    this.classes = classes;
    this.links = links;
    this.seen = seen;
    this.problems = problems;
    // Without the runtime's classes there is little to find in libraries.
    this.mostDoubts = job.runtime().classes() == null ? 1 : MOST_DOUBTS;
    for (int rank = 0; rank < 2 * (mostDoubts + 1); rank++) {
      pendingByRank.add(new ArrayDeque<>());
    }
  }

  void run() {
    startFromOwnCode();
    if (job.runtime().classes() != null) {
      startFromWhatSparkLoads();
    }
    for (int rank = 0; rank < pendingByRank.size(); rank++) {
      Deque<Runnable> pending = pendingByRank.get(rank);
      while (!pending.isEmpty()) {
        pending.remove().run();
      }
    }
  }

  private void startFromOwnCode() {
    Route start = job.mainClasses().size() == 1 ? Route.START : Route.START.doubted();
    for (String name : job.mainClasses()) {
      LinkedClass main = links.type(name.replace('.', '/'), start);
      initialise(main, start);
      classes.resolve(main, MAIN).ifPresent(method -> enter(method, start));
      if (main.isInJob()) {
        // Looking for `main` loads the classes that every public method names.
        Route reflection = start.into(main, MethodId.CONSTRUCTOR, 0, 0, false);
        publicMethods(main)
            .forEach(m -> links.typesIn(m.key().substring(m.key().indexOf('(')), reflection));
      }
    }
    if (job.mainClasses().isEmpty()) {
      for (String name : new TreeSet<>(job.ownClasses())) {
        LinkedClass type = links.type(name, start);
        initialise(type, start);
        publicMethods(type).forEach(method -> enter(method, start));
      }
    }
  }

  private void startFromWhatSparkLoads() {
    Route start = Route.START.doubted();
    job.settings().forEach(value -> loadByName(value, start));
    job.containers().stream()
        .flatMap(container -> container.entries().stream())
        .filter(entry -> entry.startsWith(ServiceFiles.FOLDER))
        .map(entry -> entry.substring(ServiceFiles.FOLDER.length()))
        .filter(
            service -> service.startsWith("org.apache.spark.") || service.equals("java.sql.Driver"))
        .forEach(service -> loadProviders(service, start));
  }

  /** Creates the providers of a service, as {@code ServiceLoader} does. */
  void loadProviders(String service, Route route) {
    later(
        "service " + service,
        route,
        () ->
            ServiceFiles.registered(job.containers(), service, problems)
                .forEach(p -> construct(p.value(), route)));
  }

  /** Spark calls a provider through more uncertain steps than are followed. */
  void useFormat(Format format, Route route) {
    if (format.isLeftTo(job)) {
      loadByName(format.deepClass(), route.doubted());
    }
  }

  /** Takes a text that may name classes of the job, as Spark's settings do. */
  void loadByName(String text, Route route) {
    if (follows(route) && text.indexOf('.') > 0) {
      for (String name : text.split(",", -1)) {
        construct(name.strip(), route);
      }
    }
  }

  private void construct(String className, Route route) {
    String name = className.replace('.', '/');
    if (job.bundles(name)) {
      LinkedClass type = links.type(name, route);
      classes.resolve(type, "<init>()V").ifPresent(constructor -> enter(constructor, route));
      if (!type.is(Opcodes.ACC_ABSTRACT)) {
        create(type, route);
      }
    }
  }

  void enter(Member method, Route route) {
    // With nothing known of the runtime, a library's uncertain code has nothing to be held against.
    boolean pointless =
        !route.isCertain() && !method.owner().isOwn() && job.runtime().libraries().isEmpty();
    if (method.owner().isInJob()
        && !pointless
        && !method.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) {
      Route entry = classes.dependsOnJava(method.owner()) ? route.doubted() : route;
      later(List.of(method.owner(), method.key()), entry, () -> scan(method, entry));
    }
  }

  private void scan(Member method, Route route) {
    LinkedClass owner = method.owner();
    try {
      owner
          .code(method.key())
          .ifPresent(code -> new MethodScanner(owner, code, route, this, links, seen).scan());
    } catch (UsageException e) {
      throw e;
    } catch (RuntimeException e) {
      // ASM trusts every offset and length, so damage shows as any exception.
      problems.add(method.owner().location(), BytecodeReader.INVALID_CODE);
    }
  }

  void initialise(LinkedClass type, Route route) {
    if (type.isInJob()) {
      for (LinkedClass next : classes.hierarchy(type)) {
        if (next == type || !next.is(Opcodes.ACC_INTERFACE)) {
          classes.resolve(next, "<clinit>()V").ifPresent(method -> enter(method, route));
        }
      }
    }
  }

  void create(LinkedClass type, Route route) {
    if (type.isInJob()) {
      initialise(type, route);
      later(type, route, () -> admit(type, route));
    }
  }

  private void admit(LinkedClass type, Route route) {
    links.implementation(type, route);
    for (LinkedClass supertype : classes.hierarchy(type)) {
      if (supertype.isInJob()) {
        createdBySupertype
            .computeIfAbsent(supertype, key -> new LinkedHashMap<>())
            .put(type, route);
        callsByOwner
            .getOrDefault(supertype, Map.of())
            .forEach((key, call) -> dispatch(supertype, key, type, call.given(route)));
      }
    }
    Route callback = type.isOwn() ? route : route.doubted();
    if (follows(callback)) {
      callbacks(type)
          .forEach(
              method ->
                  enter(
                      method,
                      classes.isWhole(type) || isNamedLikeAFunction(method)
                          ? callback
                          : callback.doubted()));
    }
  }

  private static boolean isNamedLikeAFunction(Member method) {
    return method.key().startsWith("call(") || method.key().startsWith("apply(");
  }

  /** The methods that the runtime or the JDK can call on an object that it is handed. */
  private List<Member> callbacks(LinkedClass type) {
    List<LinkedClass> hierarchy = classes.hierarchy(type);
    boolean anyMay = !classes.isWhole(type);
    return hierarchy.stream()
        .filter(LinkedClass::isInJob)
        .flatMap(next -> next.shape().members().keySet().stream())
        .filter(key -> key.contains("(") && !key.startsWith("<"))
        .filter(
            key ->
                anyMay
                    || hierarchy.stream()
                        .anyMatch(
                            next -> !next.isInJob() && next.shape().members().containsKey(key)))
        .sorted()
        .flatMap(key -> classes.select(type, key).stream())
        .filter(method -> method.is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED))
        .toList();
  }

  /**
   * Follows a call that any subclass of the owner may take.
   *
   * @param madeHere the classes that the calling method has created, which it most likely calls
   */
  void callVirtual(LinkedClass owner, String key, Route route, Collection<LinkedClass> madeHere) {
    if (!owner.isInJob()) {
      return;
    }
    List<LinkedClass> receivers =
        madeHere.stream().filter(type -> classes.hierarchy(type).contains(owner)).toList();
    if (receivers.size() == 1) {
      classes.select(receivers.get(0), key).ifPresent(method -> enter(method, route));
    }
    later(
        List.of(owner, key, route.endsInOwnCode()),
        route,
        () -> {
          callsByOwner.computeIfAbsent(owner, any -> new LinkedHashMap<>()).putIfAbsent(key, route);
          createdBySupertype
              .getOrDefault(owner, Map.of())
              .forEach((type, creation) -> dispatch(owner, key, type, route.given(creation)));
        });
  }

  private void dispatch(LinkedClass owner, String key, LinkedClass receiver, Route route) {
    boolean sure = receiver == owner || (receiver.isOwn() && route.endsInOwnCode());
    classes
        .select(receiver, key)
        .ifPresent(method -> enter(method, sure ? route : route.doubted()));
  }

  /** Queues a step, unless a route as sure has led to it already. */
  private void later(Object step, Route route, Runnable work) {
    int rank = route.rank();
    if (follows(route) && rank < queuedAtRank.getOrDefault(step, Integer.MAX_VALUE)) {
      queuedAtRank.put(step, rank);
      pendingByRank
          .get(rank)
          .add(
              () -> {
                if (queuedAtRank.getOrDefault(step, rank) == rank) {
                  work.run();
                }
              });
    }
  }

  boolean follows(Route route) {
    return route.doubts() <= mostDoubts;
  }

  private static List<Member> publicMethods(LinkedClass type) {
    return new TreeMap<>(type.shape().members())
        .entrySet().stream()
            .map(member -> new Member(type, member.getKey(), member.getValue()))
            .filter(member -> member.key().contains("(") && member.is(Opcodes.ACC_PUBLIC))
            .toList();
  }
}
