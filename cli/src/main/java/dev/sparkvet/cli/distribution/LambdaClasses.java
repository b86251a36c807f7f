package dev.sparkvet.cli.distribution;

import static java.lang.invoke.LambdaMetafactory.FLAG_SERIALIZABLE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the class that the JVM would make for a lambda or a method reference. */
final class LambdaClasses {
  private static final String METAFACTORY = "java/lang/invoke/LambdaMetafactory";
  private static final String FACTORY = "capture";
  private static final Type OBJECT = Type.getType(Object.class);

  private final ClassNode host;
  private final InvokeDynamicInsnNode site;
  private final Type self;
  private final Type[] captured;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);

  private LambdaClasses(ClassNode host, InvokeDynamicInsnNode site, String name) {
    this.host = host;
    this.site = site;
    this.self = Type.getObjectType(name);
    this.captured = Type.getArgumentTypes(site.desc);
  }

  /** A class for each lambda, and the class that now uses them, by name. Empty if it has none. */
  static Map<String, byte[]> of(byte[] classFile) {
    Map<String, byte[]> classes = new LinkedHashMap<>();
    if (!new String(classFile, ISO_8859_1).contains(METAFACTORY)) {
      return classes;
    }
    ClassNode host = new ClassNode();
    new ClassReader(classFile).accept(host, 0);
    host.methods.removeIf(method -> method.name.equals("$deserializeLambda$"));
    for (MethodNode method : List.copyOf(host.methods)) {
      for (AbstractInsnNode at : method.instructions.toArray()) {
        if (at instanceof InvokeDynamicInsnNode site && site.bsm.getOwner().equals(METAFACTORY)) {
          String name = host.name + "$$Function" + classes.size();
          classes.put(name, new LambdaClasses(host, site, name).write());
          method.instructions.set(at, new MethodInsnNode(INVOKESTATIC, name, FACTORY, site.desc));
        }
      }
    }
    ClassWriter changed = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    host.accept(changed);
    classes.put(host.name, changed.toByteArray());
    return classes;
  }

  private byte[] write() {
    Set<String> interfaces = new LinkedHashSet<>();
    interfaces.add(Type.getReturnType(site.desc).getInternalName());
    Set<Type> signatures = new LinkedHashSet<>(List.of((Type) site.bsmArgs[0]));
    // After the three fixed arguments come further interfaces and bridges, among flags and counts.
    for (Object extra : List.of(site.bsmArgs).subList(3, site.bsmArgs.length)) {
      if (extra instanceof Type bridge && bridge.getSort() == Type.METHOD) {
        signatures.add(bridge);
      } else if (extra instanceof Type marker) {
        interfaces.add(marker.getInternalName());
      }
    }
    if (site.bsmArgs.length > 3 && ((int) site.bsmArgs[3] & FLAG_SERIALIZABLE) != 0) {
      interfaces.add("java/io/Serializable");
    }
    writer.visit(
        host.version,
        ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC,
        self.getInternalName(),
        null,
        OBJECT.getInternalName(),
        interfaces.toArray(String[]::new));
    writeFactory();
    Method body = staticMethodFor((Handle) site.bsmArgs[1]);
    signatures.forEach(signature -> writeCall(signature, body));
    return writer.toByteArray();
  }

  private void writeFactory() {
    Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
    GeneratorAdapter code = new GeneratorAdapter(ACC_PRIVATE, constructor, null, null, writer);
    code.loadThis();
    code.invokeConstructor(OBJECT, new Method("<init>", "()V"));
    for (int i = 0; i < captured.length; i++) {
      writer.visitField(ACC_PRIVATE | ACC_FINAL, "arg" + i, captured[i].toString(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, "arg" + i, captured[i]);
    }
    code.returnValue();
    code.endMethod();

    code = new GeneratorAdapter(ACC_STATIC, new Method(FACTORY, site.desc), null, null, writer);
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
    code.returnValue();
    code.endMethod();
  }

  /** A method of the host, since the target may be one that only the host can call. */
  private Method staticMethodFor(Handle target) {
    Method called = new Method(target.getName(), target.getDesc());
    for (MethodNode own : host.methods) {
      if (target.getOwner().equals(host.name)
          && (own.access & ACC_STATIC) != 0
          && (own.access & ACC_SYNTHETIC) != 0
          && called.equals(new Method(own.name, own.desc))) {
        own.access = (own.access & ~ACC_PRIVATE) | ACC_PUBLIC;
        return called;
      }
    }
    Type owner = Type.getObjectType(target.getOwner());
    boolean constructs = target.getTag() == H_NEWINVOKESPECIAL;
    List<Type> parameters = new ArrayList<>(List.of(called.getArgumentTypes()));
    if (!constructs && target.getTag() != H_INVOKESTATIC) {
      parameters.add(0, captured.length > 0 ? captured[0] : owner);
    }
    Method accessor =
        new Method(
            "function$" + host.methods.size(),
            constructs ? owner : called.getReturnType(),
            parameters.toArray(Type[]::new));
    GeneratorAdapter code =
        new GeneratorAdapter(ACC_PUBLIC | ACC_STATIC | ACC_SYNTHETIC, accessor, null, null, host);
    if (constructs) {
      code.newInstance(owner);
      code.dup();
    }
    code.loadArgs();
    int opcode =
        switch (target.getTag()) {
          case H_INVOKESTATIC -> INVOKESTATIC;
          case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
          case H_INVOKEINTERFACE -> INVOKEINTERFACE;
          default -> INVOKESPECIAL;
        };
    code.visitMethodInsn(
        opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    code.returnValue();
    return accessor;
  }

  private void writeCall(Type signature, Method body) {
    Method implemented = new Method(site.name, signature.getDescriptor());
    GeneratorAdapter code = new GeneratorAdapter(ACC_PUBLIC, implemented, null, null, writer);
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(self, "arg" + i, captured[i]);
    }
    Type[] erased = signature.getArgumentTypes();
    Type[] declared = ((Type) site.bsmArgs[2]).getArgumentTypes();
    for (int i = 0; i < erased.length; i++) {
      code.loadArg(i);
      convert(code, erased[i], declared[i]);
      convert(code, declared[i], body.getArgumentTypes()[captured.length + i]);
    }
    boolean inInterface = (host.access & ACC_INTERFACE) != 0;
    code.visitMethodInsn(
        INVOKESTATIC, host.name, body.getName(), body.getDescriptor(), inInterface);
    if (signature.getReturnType().getSort() != Type.VOID) {
      convert(code, body.getReturnType(), signature.getReturnType());
    }
    code.returnValue();
    code.endMethod();
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (from.equals(to)) {
      return;
    }
    if (isPrimitive(from) && isPrimitive(to)) {
      code.cast(from, to);
    } else if (isPrimitive(from)) {
      code.valueOf(from);
    } else if (isPrimitive(to)) {
      // A Character may widen to a number, but is no Number.
      Type held = from.equals(Type.getType(Character.class)) ? Type.CHAR_TYPE : to;
      code.unbox(held);
      code.cast(held, to);
    } else {
      code.checkCast(to);
    }
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }
}
