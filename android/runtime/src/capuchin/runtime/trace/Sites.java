package capuchin.runtime.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Numbers the sites of one method. */
final class Sites {
  final Class<?> host;

  private final Site.Member method;
  private final List<Site.Member> arrays = new ArrayList<>();
  private final int first;
  private final List<Site> all;

  /** They are added to {@code all}, which begins with the number {@code first}. */
  Sites(Class<?> host, MethodNode method, int first, List<Site> all) {
    this.host = host;
    this.method = new Site.Member(host.getName(), method.name, method.desc);
    this.first = first;
    this.all = all;
    for (AbstractInsnNode each : method.instructions) {
      if (each instanceof FieldInsnNode field
          && field.desc.startsWith("[")
          && Scope.hasField(host, memberOf(field))) {
        arrays.add(memberOf(field));
      }
    }
  }

  /** For its start and its end. */
  int ofMethod() {
    return add(new Site(0, host, Opcodes.NOP, method, List.of(), arrays));
  }

  int of(AbstractInsnNode instruction, int index) {
    long id = (long) (method.owner() + method.key()).hashCode() << Integer.SIZE | index;
    return add(
        new Site(
            id, host, instruction.getOpcode(), memberOf(instruction), keysOf(instruction), arrays));
  }

  /** Null if it names none. */
  static Site.Member memberOf(AbstractInsnNode instruction) {
    return switch (instruction) {
      case FieldInsnNode field -> new Site.Member(field.owner, field.name, field.desc);
      case MethodInsnNode call -> new Site.Member(call.owner, call.name, call.desc);
      default -> null;
    };
  }

  private static List<Integer> keysOf(AbstractInsnNode instruction) {
    return switch (instruction) {
      case LookupSwitchInsnNode lookup -> lookup.keys;
      case TableSwitchInsnNode table ->
          IntStream.rangeClosed(table.min, table.max)
              .filter(key -> table.labels.get(key - table.min) != table.dflt)
              .boxed()
              .toList();
      default -> List.of();
    };
  }

  private int add(Site site) {
    all.add(site);
    return first + all.size() - 1;
  }
}
