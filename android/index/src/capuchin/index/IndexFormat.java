package capuchin.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * The layout of platform.index, which engine/translate/platform_index.cpp searches where it is
 * mapped. After the word "platform" come three tables of little-endian 32-bit numbers, each after
 * its count of records, and then the texts. A text ends in a zero byte and is named by its offset.
 *
 * <ol>
 *   <li>Classes, by name: name, access, superclass, and the begin and end of its interfaces and of
 *       its members.
 *   <li>Interfaces: name.
 *   <li>Members, by name and descriptor within a class: name, descriptor, access. Bit 24 of that is
 *       set for a method that the platform itself calls on an object.
 * </ol>
 */
final class IndexFormat {
  private static final int CALLED = 1 << 24;

  private final ByteArrayOutputStream texts = new ByteArrayOutputStream();
  private final Map<String, Integer> offsets = new HashMap<>();
  private final Table classes = new Table();
  private final Table interfaces = new Table();
  private final Table members = new Table();

  private IndexFormat() {}

  static byte[] encode(Collection<ClassSummary> sortedClasses, Set<ClassSummary.Call> called) {
    IndexFormat format = new IndexFormat();
    sortedClasses.forEach(summary -> format.add(summary, called));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes("platform".getBytes(UTF_8));
    format.classes.writeTo(out);
    format.interfaces.writeTo(out);
    format.members.writeTo(out);
    out.writeBytes(format.texts.toByteArray());
    return out.toByteArray();
  }

  private void add(ClassSummary summary, Set<ClassSummary.Call> called) {
    classes.add(
        offsetOf(summary.descriptor()),
        summary.access(),
        offsetOf(summary.superclass()),
        interfaces.size,
        interfaces.size + summary.interfaces().size(),
        members.size,
        members.size + summary.members().size());
    for (String type : summary.interfaces()) {
      interfaces.add(offsetOf(type));
    }
    for (ClassSummary.Member member : summary.members()) {
      boolean isCalled =
          called.contains(
              new ClassSummary.Call(summary.descriptor(), member.name(), member.descriptor()));
      members.add(
          offsetOf(member.name()),
          offsetOf(member.descriptor()),
          member.access() | (isCalled ? CALLED : 0));
    }
  }

  private int offsetOf(String text) {
    return offsets.computeIfAbsent(
        text,
        unused -> {
          int offset = texts.size();
          texts.writeBytes(text.getBytes(UTF_8));
          texts.write(0);
          return offset;
        });
  }

  private static final class Table {
    private final ByteArrayOutputStream numbers = new ByteArrayOutputStream();
    private int size;

    void add(int... record) {
      for (int number : record) {
        write(numbers, number);
      }
      size++;
    }

    void writeTo(ByteArrayOutputStream out) {
      write(out, size);
      out.writeBytes(numbers.toByteArray());
    }

    private static void write(ByteArrayOutputStream out, int number) {
      for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
        out.write(number >> shift);
      }
    }
  }
}
