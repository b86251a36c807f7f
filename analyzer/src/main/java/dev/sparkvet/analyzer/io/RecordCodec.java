package dev.sparkvet.analyzer.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a tree of the analyzer's records into bytes and back. A node that occurs twice is still one
 * object afterwards. Java's own serialization takes longer to start than a hook may.
 */
final class RecordCodec {
  private static final String OWN_CLASSES = "dev.sparkvet.analyzer.";

  private static final int NULL = 0;
  private static final int SEEN = 1;
  private static final int STRING = 2;
  private static final int INTEGER = 3;
  private static final int LONG = 4;
  private static final int DOUBLE = 5;
  private static final int FLOAT = 6;
  private static final int CHARACTER = 7;
  private static final int BOOLEAN = 8;
  private static final int LIST = 9;
  private static final int SET = 10;
  private static final int ENUM = 11;
  private static final int RECORD = 12;

  // The JVM makes a class for each accessor that is used often, and again for each copy of it.
  private static final Map<Class<?>, List<Method>> ACCESSORS = new ConcurrentHashMap<>();
  private static final Map<String, Constructor<?>> CONSTRUCTORS = new ConcurrentHashMap<>();

  private RecordCodec() {}

  /**
   * Encodes a tree.
   *
   * @param context the one object in the tree that is not stored, since the reader has its own
   * @throws IOException if the tree holds a value of another kind
   */
  static byte[] encode(Object tree, Object context)
      throws IOException, ReflectiveOperationException {
    Encoder encoder = new Encoder();
    encoder.seen.put(context, 0);
    encoder.write(tree);
    return encoder.bytes.toByteArray();
  }

  static @Nullable Object decode(ByteBuffer bytes, Object context)
      throws ReflectiveOperationException {
    Decoder decoder = new Decoder(bytes);
    decoder.seen.add(context);
    return decoder.read();
  }

  private static final class Encoder {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    final DataOutputStream out = new DataOutputStream(bytes);
    final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
    final Map<String, String> strings = new HashMap<>();

    void write(@Nullable Object given) throws IOException, ReflectiveOperationException {
      Object value = given instanceof String text ? strings.computeIfAbsent(text, t -> t) : given;
      Integer index = seen.get(value);
      if (value == null) {
        out.write(NULL);
      } else if (index != null) {
        write(SEEN, index);
      } else if (value instanceof Integer number) {
        write(INTEGER, number);
      } else if (value instanceof Boolean truth) {
        write(BOOLEAN, truth ? 1 : 0);
      } else if (value instanceof Character letter) {
        write(CHARACTER, letter);
      } else if (value instanceof Float number) {
        write(FLOAT, Float.floatToRawIntBits(number));
      } else if (value instanceof Long number) {
        out.write(LONG);
        out.writeLong(number);
      } else if (value instanceof Double number) {
        out.write(DOUBLE);
        out.writeDouble(number);
      } else {
        writeObject(value);
        seen.put(value, seen.size());
      }
    }

    void writeObject(Object value) throws IOException, ReflectiveOperationException {
      // Half a surrogate pair would come back as a question mark.
      if (value instanceof String text && text.equals(new String(text.getBytes(UTF_8), UTF_8))) {
        byte[] encoded = text.getBytes(UTF_8);
        write(STRING, encoded.length);
        out.write(encoded);
      } else if (value instanceof List || value instanceof Set) {
        write(value instanceof List ? LIST : SET, ((Collection<?>) value).size());
        for (Object element : (Collection<?>) value) {
          write(element);
        }
      } else if (value instanceof Enum<?> constant) {
        write(ENUM, List.of(constant.getDeclaringClass().getEnumConstants()).indexOf(constant));
        write(constant.getDeclaringClass().getName());
      } else if (value instanceof Record) {
        List<Method> parts = ACCESSORS.computeIfAbsent(value.getClass(), Encoder::accessorsOf);
        write(RECORD, parts.size());
        write(value.getClass().getName());
        for (Method part : parts) {
          write(part.invoke(value));
        }
      } else {
        throw new IOException("cannot store this " + value.getClass().getName());
      }
    }

    void write(int tag, int number) throws IOException {
      out.write(tag);
      out.writeInt(number);
    }

    static List<Method> accessorsOf(Class<?> type) {
      List<Method> parts =
          Arrays.stream(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
      parts.forEach(part -> part.setAccessible(true));
      return parts;
    }
  }

  private static final class Decoder {
    final ByteBuffer in;
    final List<Object> seen = new ArrayList<>();

    Decoder(ByteBuffer in) {
      this.in = in;
    }

    @Nullable Object read() throws ReflectiveOperationException {
      int tag = in.get();
      return switch (tag) {
        case NULL -> null;
        case SEEN -> seen.get(in.getInt());
        case INTEGER -> in.getInt();
        case BOOLEAN -> in.getInt() == 1;
        case CHARACTER -> (char) in.getInt();
        case FLOAT -> in.getFloat();
        case LONG -> in.getLong();
        case DOUBLE -> in.getDouble();
        default -> {
          Object value = readObject(tag, in.getInt());
          seen.add(value);
          yield value;
        }
      };
    }

    Object readObject(int tag, int number) throws ReflectiveOperationException {
      return switch (tag) {
        case STRING -> {
          byte[] encoded = new byte[number];
          in.get(encoded);
          yield new String(encoded, UTF_8);
        }
        case LIST -> List.of(readMany(number));
        case SET -> Collections.unmodifiableSet(new LinkedHashSet<>(List.of(readMany(number))));
        case ENUM -> ownClass(String.valueOf(read())).getEnumConstants()[number];
        default -> constructorOf(String.valueOf(read())).newInstance(readMany(number));
      };
    }

    Object[] readMany(int count) throws ReflectiveOperationException {
      Object[] values = new Object[count];
      for (int i = 0; i < count; i++) {
        values[i] = read();
      }
      return values;
    }

    static Constructor<?> constructorOf(String name) throws ReflectiveOperationException {
      Constructor<?> known = CONSTRUCTORS.get(name);
      if (known == null) {
        Class<?> type = ownClass(name).asSubclass(Record.class);
        known =
            type.getDeclaredConstructor(
                Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
        known.setAccessible(true);
        CONSTRUCTORS.put(name, known);
      }
      return known;
    }

    static Class<?> ownClass(String name) throws ClassNotFoundException {
      if (!name.startsWith(OWN_CLASSES)) {
        throw new ClassNotFoundException(name);
      }
      return Class.forName(name, false, RecordCodec.class.getClassLoader());
    }
  }
}
