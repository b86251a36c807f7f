package dev.sparkvet.analyzer.bytecode;

import static java.util.Objects.requireNonNull;

import dev.sparkvet.analyzer.facts.Guard;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Data flow and guards for any method of one container, each worked out once. For one thread. */
public final class MethodFlows {
  private final ClassLibrary library;
  private final Map<String, Optional<ClassNode>> classes = new HashMap<>();
  private final IdentityHashMap<MethodNode, MethodFlow> flows = new IdentityHashMap<>();
  private final IdentityHashMap<ClassNode, Guards> guards = new IdentityHashMap<>();
  private final KnownValues values;
  private final Map<RuntimeVariable, KnownValues> platforms;

  /** Values are followed only into the classes that pass the test. */
  public MethodFlows(ClassLibrary library, Predicate<String> isOwn, boolean testsPlatform) {
    this.library = library;
    Function<String, Optional<ClassNode>> own =
        name -> isOwn.test(name) ? code(name) : Optional.empty();
    this.values = new KnownValues(library, own, RuntimeVariable.UNKNOWN);
    this.platforms = testsPlatform ? KnownValues.onEachPlatform(library, own) : Map.of();
  }

  /** Whether a class file may test whether it runs on Databricks. */
  public static boolean testsPlatform(byte[] classFile) {
    return RuntimeVariable.isNamedIn(classFile);
  }

  /** A class with its code, which is kept. */
  public Optional<ClassNode> code(String internalName) {
    return classes.computeIfAbsent(internalName, library::code);
  }

  /** Throws {@link IllegalArgumentException} for invalid code. */
  public MethodFlow of(MethodNode method) {
    try {
      if (!flows.containsKey(method)) {
        flows.put(method, values.flow(method));
      }
      return requireNonNull(flows.get(method));
    } catch (AnalyzerException e) {
      throw new IllegalArgumentException(e);
    }
  }

  public Guard guard(ClassNode owner, MethodNode method, AbstractInsnNode instruction) {
    try {
      return guards
          .computeIfAbsent(owner, node -> new Guards(node, platforms))
          .of(method, instruction);
    } catch (AnalyzerException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Whether the method cannot return without having run the instruction. */
  public static boolean alwaysRuns(MethodNode method, AbstractInsnNode instruction) {
    return !Guards.canBeAvoided(method, instruction);
  }
}
