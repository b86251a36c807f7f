package dev.sparkvet.analyzer.bytecode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sparkvet.analyzer.bytecode.Traced.Symbol;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodInsnNode;

/** What the usual tests of {@code DATABRICKS_RUNTIME_VERSION} yield, if it is set or if not. */
enum RuntimeVariable {
  UNKNOWN,
  SET,
  ABSENT;

  static final String NAME = "DATABRICKS_RUNTIME_VERSION";

  /** Whether a class file may test the variable. */
  static boolean isNamedIn(byte[] classFile) {
    return new String(classFile, ISO_8859_1).contains(NAME);
  }

  /** The result of a JDK or Scala call, given its operands' constants with the receiver first. */
  @Nullable Object result(MethodInsnNode call, List<@Nullable Object> operands) {
    if (this == UNKNOWN) {
      return null;
    }
    Object first = operands.isEmpty() ? null : operands.get(0);
    Object last = operands.isEmpty() ? null : operands.get(operands.size() - 1);
    Object value = this == SET ? Symbol.RUNTIME_VERSION : Symbol.NULL;
    if (call.owner.equals("java/lang/System") && call.name.equals("getenv")) {
      return operands.isEmpty() ? Symbol.ENVIRONMENT : NAME.equals(first) ? value : null;
    }
    if (call.owner.equals("scala/sys/package$") && call.name.equals("env")) {
      return Symbol.ENVIRONMENT;
    }
    if (call.name.equals("envOrNone") && NAME.equals(last)) {
      return optionOf(value);
    }
    if (first == Symbol.ENVIRONMENT && operands.size() > 1 && NAME.equals(operands.get(1))) {
      return switch (call.name) {
        case "contains", "containsKey", "isDefinedAt" -> truth(this == SET);
        case "get" -> call.owner.startsWith("scala/") ? optionOf(value) : value;
        case "getOrDefault", "getOrElse" -> this == SET ? value : last;
        default -> null;
      };
    }
    if (call.name.equals("ofNullable") || call.owner.equals("scala/Option$")) {
      return call.name.equals("empty") ? null : optionOf(last);
    }
    return test(call.name, first, last, operands.size());
  }

  private static @Nullable Object test(
      String method, @Nullable Object first, @Nullable Object last, int operands) {
    // Scala's `text.nonEmpty` passes the text last, after the object that holds the extension.
    Boolean empty = isEmpty(last);
    return switch (method) {
      case "isEmpty", "isBlank", "isNull", "isNullOrEmpty" -> empty == null ? null : truth(empty);
      case "isDefined",
          "isPresent",
          "nonEmpty",
          "nonEmpty$extension",
          "nonNull",
          "isNotEmpty",
          "isNotBlank" ->
          empty == null ? null : truth(!empty);
      case "augmentString" -> last;
      case "equals" -> operands == 2 ? same(first, last) : null;
      default -> null;
    };
  }

  private static @Nullable Boolean isEmpty(@Nullable Object value) {
    if (value == Symbol.SOME || value == Symbol.RUNTIME_VERSION) {
      return false;
    }
    return (value == Symbol.NONE || value == Symbol.NULL || "".equals(value)) ? true : null;
  }

  private static @Nullable Object same(@Nullable Object one, @Nullable Object other) {
    Boolean oneIsEmpty = isEmpty(one);
    Boolean otherIsEmpty = isEmpty(other);
    if (oneIsEmpty == null || otherIsEmpty == null || (!oneIsEmpty && !otherIsEmpty)) {
      return null;
    }
    return truth(Objects.equals(one, other));
  }

  static @Nullable Object instanceOf(String type, @Nullable Object value) {
    return type.equals("scala/Some") && (value == Symbol.SOME || value == Symbol.NONE)
        ? truth(value == Symbol.SOME)
        : null;
  }

  private static @Nullable Symbol optionOf(@Nullable Object value) {
    return value == Symbol.NULL
        ? Symbol.NONE
        : value == Symbol.RUNTIME_VERSION ? Symbol.SOME : null;
  }

  private static Integer truth(boolean value) {
    return value ? 1 : 0;
  }
}
