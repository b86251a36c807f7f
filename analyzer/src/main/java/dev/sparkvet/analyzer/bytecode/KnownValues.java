package dev.sparkvet.analyzer.bytecode;

import static java.util.Objects.requireNonNull;

import dev.sparkvet.analyzer.bytecode.ClassLibrary.Declaration;
import dev.sparkvet.analyzer.bytecode.Traced.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Works out what own fields and small helper methods hold, such as a Scala {@code val} or an {@code
 * onDatabricks()}, under one assumption about the platform. For one thread.
 */
final class KnownValues {
  private static final int MAX_DEPTH = 6;
  private static final int MAX_HELPER_INSTRUCTIONS = 80;
  private static final Set<String> TRACKED_TYPES =
      Set.of("boolean", "java.lang.String", "scala.Option", "java.util.Optional");

  private final Function<String, Optional<ClassNode>> ownCode;
  private final ClassLibrary library;
  private final RuntimeVariable variable;
  private final Map<String, Optional<Object>> known = new HashMap<>();
  private final Map<MethodNode, MethodFlow> initializers = new HashMap<>();
  private int depth;

  KnownValues(
      ClassLibrary library,
      Function<String, Optional<ClassNode>> ownCode,
      RuntimeVariable variable) {
    this.library = library;
    this.ownCode = ownCode;
    this.variable = variable;
  }

  /** The values where the runtime's variable is set, and where it is absent. */
  static Map<RuntimeVariable, KnownValues> onEachPlatform(
      ClassLibrary library, Function<String, Optional<ClassNode>> ownCode) {
    return Map.of(
        RuntimeVariable.SET,
        new KnownValues(library, ownCode, RuntimeVariable.SET),
        RuntimeVariable.ABSENT,
        new KnownValues(library, ownCode, RuntimeVariable.ABSENT));
  }

  MethodFlow flow(MethodNode method) throws AnalyzerException {
    return new MethodFlow(method, new Tracer(this), variable != RuntimeVariable.UNKNOWN);
  }

  @Nullable Object field(FieldInsnNode read) {
    if (read.owner.equals("scala/None$")) {
      return Symbol.NONE;
    }
    return TRACKED_TYPES.contains(Type.getType(read.desc).getClassName())
        ? remember(read.owner + "." + read.name, () -> storedValue(read))
        : null;
  }

  @Nullable Object result(MethodInsnNode call, List<? extends Traced> operands) {
    List<@Nullable Object> constants = new ArrayList<>();
    for (Traced operand : operands) {
      constants.add(call.name.equals("getOrElse") ? byName(operand) : operand.constant());
    }
    Object result = variable.result(call, constants);
    return result != null ? result : helperResult(call.owner, call.name, call.desc);
  }

  /** The value of an argument that Scala passes as a function. */
  private @Nullable Object byName(Traced operand) {
    return Optional.ofNullable(operand.origin())
        .flatMap(Instructions::implementation)
        .map(body -> helperResult(body.getOwner(), body.getName(), body.getDesc()))
        .orElse(operand.constant());
  }

  private @Nullable Object helperResult(String owner, String name, String descriptor) {
    if (!TRACKED_TYPES.contains(Type.getReturnType(descriptor).getClassName())
        || ownCode.apply(owner).isEmpty()) {
      return null;
    }
    return remember(
        owner + "." + name + descriptor,
        () -> {
          Declaration helper =
              library
                  .resolve(owner, name, descriptor)
                  // A test of the platform means the same in whichever subclass it runs.
                  .filter(found -> found.isFixed() || variable != RuntimeVariable.UNKNOWN)
                  .flatMap(found -> ownCode.apply(found.owner().name))
                  .flatMap(node -> Declaration.in(node, name, descriptor))
                  .orElse(null);
          return helper == null || helper.method().instructions.size() > MAX_HELPER_INSTRUCTIONS
              ? null
              : common(flow(helper.method()).topsBefore(KnownValues::returnsValue));
        });
  }

  private static boolean returnsValue(AbstractInsnNode instruction) {
    return instruction.getOpcode() == Opcodes.IRETURN || instruction.getOpcode() == Opcodes.ARETURN;
  }

  private @Nullable Object storedValue(FieldInsnNode read) throws AnalyzerException {
    ClassNode node = ownCode.apply(read.owner).orElse(null);
    if (node == null || node.fields.stream().noneMatch(field -> isSettled(field, read, node))) {
      return null;
    }
    Predicate<AbstractInsnNode> stores =
        instruction ->
            Instructions.setsField(instruction)
                && ((FieldInsnNode) instruction).name.equals(read.name);
    List<Traced> values = new ArrayList<>();
    for (MethodNode method : node.methods) {
      if (Stream.of(method.instructions.toArray()).anyMatch(stores)) {
        if (!JvmNames.isInitializer(method)) {
          return null;
        }
        if (!initializers.containsKey(method)) {
          initializers.put(method, flow(method));
        }
        values.addAll(requireNonNull(initializers.get(method)).topsBefore(stores));
      }
    }
    return common(values);
  }

  /** Scala's lazy values and those of an {@code App} are not final, but only their class writes. */
  private static boolean isSettled(FieldNode field, FieldInsnNode read, ClassNode node) {
    boolean scala = node.sourceFile != null && node.sourceFile.endsWith(".scala");
    int settling = Opcodes.ACC_FINAL | (scala ? Opcodes.ACC_PRIVATE : 0);
    return read.name.equals(field.name) && (field.access & settling) != 0;
  }

  private static @Nullable Object common(List<Traced> values) {
    return values.stream().reduce(Traced::merge).map(Traced::constant).orElse(null);
  }

  private interface Evaluation {
    @Nullable Object run() throws AnalyzerException;
  }

  private @Nullable Object remember(String key, Evaluation evaluation) {
    if (!known.containsKey(key) && depth < MAX_DEPTH) {
      // Unknown until worked out, which ends cycles.
      known.put(key, Optional.empty());
      depth++;
      try {
        known.put(key, Optional.ofNullable(evaluation.run()));
      } catch (AnalyzerException e) {
        return null;
      } finally {
        depth--;
      }
    }
    return known.getOrDefault(key, Optional.empty()).orElse(null);
  }
}
