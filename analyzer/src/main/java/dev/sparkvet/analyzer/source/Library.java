package dev.sparkvet.analyzer.source;

import dev.sparkvet.analyzer.facts.ClassInfo;
import dev.sparkvet.analyzer.input.DataFiles;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The few types and signatures of Spark, Scala and the JDK that chains of calls need. */
final class Library {
  static final Library KNOWN = new Library();

  private static final String ANY = "*";

  /** The last two columns of {@code members.tsv}, with type names in full. */
  record Signature(String result, String passes) {}

  private final Map<String, String> fullNames = new HashMap<>();
  private final Map<String, String> types = new HashMap<>();
  private final Map<String, String> supertypes = new HashMap<>();
  private final Set<String> packages = new HashSet<>();
  private final Map<String, Map<String, Signature>> members = new HashMap<>();

  private Library() {
    for (List<String> row : DataFiles.rows(Library.class, "types.tsv")) {
      addTypes(row.get(0), row.get(1), row.size() > 2 ? fullName(row.get(2)) : "");
    }
    for (List<String> row : DataFiles.rows(Library.class, "members.tsv")) {
      Signature signature = new Signature(row.get(2), row.size() > 3 ? row.get(3) : "");
      for (String owner : row.get(0).split(" ")) {
        String key =
            owner.endsWith("$")
                ? fullName(owner.substring(0, owner.length() - 1)) + "$"
                : fullName(owner);
        Map<String, Signature> own = members.computeIfAbsent(key, unused -> new HashMap<>());
        for (String name : row.get(1).split(" ")) {
          own.put(name, signature);
        }
      }
    }
  }

  private void addTypes(String packageName, String names, String supertype) {
    for (String part = packageName; !part.isEmpty(); part = ClassInfo.packageOf(part)) {
      packages.add(part);
    }
    for (String entry : names.split(" ")) {
      String[] alias = entry.split("=");
      String name = packageName + "." + alias[0];
      types.put(name, alias.length == 1 ? name : fullName(alias[1]));
      fullNames.putIfAbsent(alias[0], types.get(name));
      if (!supertype.isEmpty()) {
        supertypes.put(name, supertype);
      }
    }
  }

  /** The type that a name in the tables stands for. */
  String fullName(String name) {
    return fullNames.getOrDefault(name, name);
  }

  boolean hasType(String name) {
    return types.containsKey(name);
  }

  boolean hasPackage(String name) {
    return packages.contains(name);
  }

  String dealias(String name) {
    return types.getOrDefault(name, name);
  }

  @Nullable String supertype(String name) {
    return supertypes.get(name);
  }

  /** Whether the type itself is listed as having this member. */
  boolean declares(Type type, String name) {
    return membersOf(type).containsKey(name);
  }

  /** The members that any value may have, of those whose result is such a type. */
  List<String> membersOfAnyValue(Predicate<String> isResult) {
    return members.getOrDefault(ANY, Map.of()).entrySet().stream()
        .filter(member -> isResult.test(fullName(member.getValue().result())))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Whether instances of the type have any listed member, which shows that it is a class. */
  boolean isClass(String name) {
    return members.containsKey(name);
  }

  /** The signature of a member of the first of these types that has it, or that any value has. */
  @Nullable Signature signature(List<Type> lineage, String name) {
    for (Type type : lineage) {
      Signature own = membersOf(type).get(name);
      if (own != null) {
        return own;
      }
    }
    Signature common = members.getOrDefault(ANY, Map.of()).get(name);
    return common != null || lineage.isEmpty() ? common : membersOf(lineage.get(0)).get(ANY);
  }

  private Map<String, Signature> membersOf(Type type) {
    String key = type.kind() == Type.Kind.STATIC ? type.name() + "$" : type.name();
    return members.getOrDefault(key, Map.of());
  }
}
