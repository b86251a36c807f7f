package dev.sparkvet.analyzer.analysis.upgrade;

import dev.sparkvet.analyzer.io.Location;
import dev.sparkvet.analyzer.model.CodeSite;
import dev.sparkvet.analyzer.model.MethodId;
import dev.sparkvet.analyzer.model.code.ApiMention;
import dev.sparkvet.analyzer.model.code.ApiMention.Form;
import dev.sparkvet.analyzer.model.code.ClassInfo;
import dev.sparkvet.analyzer.model.linkage.ApiGap;
import dev.sparkvet.analyzer.model.linkage.ApiGap.Doubt;
import dev.sparkvet.analyzer.model.linkage.ApiGap.Kind;
import dev.sparkvet.analyzer.model.linkage.ClassShape;
import dev.sparkvet.analyzer.project.unit.CompiledUnit;
import dev.sparkvet.analyzer.read.jvm.ClassMember;
import dev.sparkvet.analyzer.read.jvm.Instructions;
import dev.sparkvet.analyzer.read.jvm.JvmClass;
import dev.sparkvet.analyzer.read.jvm.JvmNames;
import dev.sparkvet.analyzer.read.jvm.archive.ClassEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Finds the references of own classes that their source could not make on the target. A changed
 * result, an added default and a class that the compiler only inferred are left out.
 */
final class CompiledGaps {
  private final ApiComparison api;
  private final boolean leavesOldScala;
  private final boolean lacksSource;
  private final List<ApiGap> gaps = new ArrayList<>();
  private final Set<String> sound = new HashSet<>();

  private CompiledGaps(ApiComparison api, boolean leavesOldScala, boolean lacksSource) {
    this.api = api;
    this.leavesOldScala = leavesOldScala;
    this.lacksSource = lacksSource;
  }

  static List<ApiGap> of(
      CompiledUnit unit, ApiComparison api, boolean leavesOldScala, boolean lacksSource) {
    CompiledGaps search = new CompiledGaps(api, leavesOldScala, lacksSource);
    for (ClassEntry entry : unit.ownEntries()) {
      if (entry.loadable()) {
        Location file = unit.library().container().locate(entry.entry());
        unit.library()
            .code(entry.className().replace('.', '/'))
            .ifPresent(type -> search.read(type, file));
      }
    }
    return search.gaps;
  }

  private void read(ClassNode type, Location file) {
    for (MethodNode method : type.methods) {
      int line = 0;
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof LineNumberNode number) {
          line = number.line;
        } else if (!Instructions.isCompilerCopy(method)) {
          int here = line;
          Supplier<CodeSite> site =
              () -> Instructions.site(type, method, file, lineOfUse(at, here));
          check(at, site);
          if (at instanceof MethodInsnNode call && !call.owner.equals(type.superName)) {
            api.protectedInScala(call.owner, call.name + call.desc, site).ifPresent(gaps::add);
          }
        }
      }
    }
  }

  private static boolean isImplicitsOfSession(MethodInsnNode call) {
    return call.name.equals("sqlContext")
        && call.owner.equals("org/apache/spark/sql/SparkSession")
        && Instructions.real(call.getNext()) instanceof MethodInsnNode next
        && next.name.equals("implicits");
  }

  /** An implicit conversion is blamed where its result is used, which may be a line further on. */
  private static int lineOfUse(AbstractInsnNode at, int line) {
    if (at instanceof MethodInsnNode call && call.name.equals(MethodId.CONSTRUCTOR)) {
      return lineOfNew(call, line);
    }
    if (!(at instanceof MethodInsnNode call
        && call.owner.equals("scala/collection/JavaConversions$"))) {
      return line;
    }
    AbstractInsnNode next = Instructions.real(at.getNext());
    AbstractInsnNode use = next;
    while (use != null && !(use instanceof MethodInsnNode) && use.getOpcode() != Opcodes.ASTORE) {
      use = use.getNext();
    }
    // The line of the first argument, since a later one may be further on again.
    return next != null
            && use instanceof MethodInsnNode member
            && member.getOpcode() == Opcodes.INVOKEINTERFACE
            && member.owner.startsWith("scala/collection/")
        ? Instructions.line(next)
        : line;
  }

  /** A constructor is called on the line of its last argument, and blamed on that of `new`. */
  private static int lineOfNew(MethodInsnNode constructor, int line) {
    int open = 0;
    for (AbstractInsnNode at = constructor; at != null; at = at.getPrevious()) {
      if (at instanceof MethodInsnNode call && call.name.equals(MethodId.CONSTRUCTOR)) {
        open++;
      } else if (at.getOpcode() == Opcodes.NEW && --open == 0) {
        return Instructions.line(at);
      }
    }
    return line;
  }

  private void check(AbstractInsnNode at, Supplier<CodeSite> site) {
    if (at instanceof MethodInsnNode call) {
      boolean namesClass =
          call.getOpcode() == Opcodes.INVOKESTATIC || call.name.equals(MethodId.CONSTRUCTOR);
      check(call.owner, call.name, call.desc, namesClass, site);
      if (isImplicitsOfSession(call)) {
        api.unstablePath(
                new ApiMention(
                    Form.IMPORT_THROUGH,
                    ApiComparison.SPARK + "sql.SparkSession",
                    "sqlContext",
                    site.get(),
                    -1))
            .ifPresent(gaps::add);
      }
      if (leavesOldScala && lacksSource && givesViewAsMap(call)) {
        ApiMention mention =
            new ApiMention(Form.VIEW_AS_MAP, "scala.collection", call.name, site.get(), -1);
        gaps.add(
            ApiComparison.inScala(
                Kind.COLLECTION_TYPE,
                mention.owner(),
                call.name,
                "",
                Doubt.INFERRED_TYPE,
                mention));
      }
    } else if (at instanceof FieldInsnNode field) {
      String name = field.name.equals("MODULE$") ? "" : field.name;
      // A call on the object follows, and has the line that the compiler would blame.
      if (!name.isEmpty() || !field.owner.startsWith("scala/")) {
        check(field.owner, name, field.desc, field.getOpcode() == Opcodes.GETSTATIC, site);
      }
    } else if (at instanceof TypeInsnNode test && test.getOpcode() == Opcodes.INSTANCEOF) {
      check(test.desc, "", "", true, site);
    } else if (at instanceof LdcInsnNode constant
        && constant.cst instanceof Type literal
        && literal.getSort() == Type.OBJECT) {
      check(literal.getInternalName(), "", "", true, site);
    } else {
      Instructions.implementation(at)
          .ifPresent(to -> check(to.getOwner(), to.getName(), to.getDesc(), true, site));
    }
  }

  /** The result is kept or passed on as it is, where a conversion would have been called on it. */
  private static boolean givesViewAsMap(MethodInsnNode call) {
    AbstractInsnNode use = Instructions.real(call.getNext());
    return call.owner.startsWith("scala/collection/")
        && (call.name.equals("mapValues") || call.name.equals("filterKeys"))
        && use != null
        && (use instanceof MethodInsnNode next
            ? !next.owner.startsWith("scala/")
            : Set.of(Opcodes.ARETURN, Opcodes.ASTORE, Opcodes.PUTFIELD).contains(use.getOpcode()));
  }

  private void check(
      String owner, String name, String descriptor, boolean namesClass, Supplier<CodeSite> site) {
    String reference = owner + "." + name + descriptor + namesClass;
    // Scala makes up the names that have a dollar inside; its operators start with one.
    boolean isMadeUp =
        name.equals("$init$")
            || (name.indexOf('$') > 0)
            || name.contains("$default$")
            || name.contains("$anonfun$");
    if ((isMadeUp && !owner.startsWith("scala/"))
        || owner.startsWith("[")
        || sound.contains(reference)) {
      return;
    }
    String dotted = JvmNames.owner(owner);
    ApiMention mention = new ApiMention(Form.USE, dotted, name, site.get(), -1);
    Optional<ApiGap> gap;
    if (ApiComparison.isScalasOwn(dotted)) {
      gap = inScala(owner, namesClass, mention);
    } else if (api.now().stream().noneMatch(each -> each.load(owner).isAtHand())) {
      gap = namesClass ? absentClass(owner, mention) : memberOfLostObject(owner, mention);
    } else {
      gap = name.isEmpty() ? Optional.empty() : absentMember(owner, descriptor, mention);
    }
    gap.ifPresentOrElse(gaps::add, () -> sound.add(reference));
  }

  private Optional<ApiGap> inScala(String owner, boolean namesClass, ApiMention mention) {
    // Under `scala.jdk` the compiler picks the conversions itself, and picks others for Scala 2.13.
    if (!leavesOldScala || owner.startsWith("scala/jdk/")) {
      return Optional.empty();
    }
    // It calls through the traits named `…Like` where source names none of them.
    String dotted = mention.owner();
    String written = dotted.endsWith("Like") ? ClassInfo.packageOf(dotted) : dotted;
    // Source shows where a value's class is named, which is the line to change.
    boolean reportsClass = lacksSource || namesClass || owner.endsWith("$");
    return ApiComparison.ofScala(written, mention.name().replace("$extension", ""), mention)
        .filter(gap -> gap.kind() != Kind.CLASS || reportsClass);
  }

  private Optional<ApiGap> absentClass(String owner, ApiMention mention) {
    // An object may have become a class with static members, or the other way round.
    if (api.now().stream().anyMatch(each -> !each.named(mention.owner()).isEmpty())) {
      return Optional.empty();
    }
    return api.others().stream()
        .filter(other -> other.load(owner).isAtHand())
        .findFirst()
        .flatMap(
            other -> api.gap(Kind.CLASS, mention.owner(), "", other, other.load(owner), mention));
  }

  /** A class may have lost its companion, and the members of that with it. */
  private Optional<ApiGap> memberOfLostObject(String object, ApiMention mention) {
    String type = mention.owner();
    if (!object.endsWith("$")
        || api.now().stream()
            .anyMatch(
                now -> now.named(type).isEmpty() || hasStatic(now.members(type, mention.name())))) {
      return Optional.empty();
    }
    return api.others().stream()
        .filter(other -> !other.members(other.load(object), mention.name()).isEmpty())
        .findFirst()
        .flatMap(
            other ->
                api.gap(Kind.MEMBER, type, mention.name(), other, other.load(object), mention));
  }

  private static boolean hasStatic(List<ClassMember> members) {
    return members.stream().anyMatch(member -> member.is(Opcodes.ACC_STATIC));
  }

  private Optional<ApiGap> absentMember(String owner, String descriptor, ApiMention mention) {
    String name = mention.name();
    String key = ClassShape.key(name, descriptor);
    List<Type> given =
        descriptor.startsWith("(") ? List.of(Type.getArgumentTypes(descriptor)) : List.of();
    boolean hasName = false;
    for (ApiClasses now : api.now()) {
      JvmClass type = now.load(owner);
      if (!now.showsAllOf(type) || now.resolve(type, key).isPresent()) {
        return Optional.empty();
      }
      List<ClassMember> overloads = now.members(type, name);
      if (overloads.stream()
          .anyMatch(
              each ->
                  now.mayTake(each, given)
                      || now.mayTake(each, withoutDefaults(owner, name, given)))) {
        return Optional.empty();
      }
      hasName |= !overloads.isEmpty();
    }
    for (ApiClasses other : api.others()) {
      // The JAR may be built for a release whose exact signature the index does not have.
      List<ClassMember> overloads = other.members(other.load(owner), name);
      if (overloads.stream().anyMatch(ApiClasses::isOfScala)) {
        return Optional.empty();
      }
      for (ClassMember old : overloads) {
        if (!old.owner().isInJob() && (!hasName || other.mayTake(old, given))) {
          String type =
              other.load(owner).isInJob() ? JvmNames.owner(old.owner().name) : mention.owner();
          return api.gap(
              hasName ? Kind.PARAMETERS : Kind.MEMBER, type, name, other, old.owner(), mention);
        }
      }
    }
    return hasName ? Optional.empty() : api.ofUnindexedSpark(owner, mention);
  }

  /** The compiler may have filled in the last arguments, and would fill in others now. */
  private List<Type> withoutDefaults(String owner, String name, List<Type> given) {
    String prefix = name.replace(MethodId.CONSTRUCTOR, "$lessinit$greater") + "$default$";
    for (int i = 0; i < given.size(); i++) {
      String getter = prefix + (i + 1);
      if (api.others().stream()
          .anyMatch(other -> !other.members(JvmNames.owner(owner), getter).isEmpty())) {
        return given.subList(0, i);
      }
    }
    return given;
  }
}
