package capuchin.link;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Sends calls of chosen JDK methods to static ones, by the table that the translator uses too. */
final class Redirects {
  private record Target(String owner, String name) {}

  private final ClassSource classes;

  /** By name and descriptor, then by declaring class. */
  private final Map<String, Map<String, Target>> targets = new HashMap<>();

  private final Map<String, String> renamed = new HashMap<>();

  /**
   * {@code moved} gives classes new names. Lines of later files win. A target of {@code -} leaves
   * the call as it is.
   */
  Redirects(ClassSource classes, Map<String, String> moved, Path... files) throws IOException {
    this.classes = classes;
    renamed.putAll(moved);
    for (Path file : files) {
      for (String line : Table.read(file)) {
        String[] sides = line.split("\\s+");
        if (!sides[0].contains(".")) {
          renamed.put(sides[0], sides[1]);
          continue;
        }
        String[] from = sides[0].split("\\.", 2);
        Map<String, Target> owners = targets.computeIfAbsent(from[1], key -> new HashMap<>());
        if (sides[1].equals("-")) {
          owners.remove(from[0]);
        } else {
          String[] to = sides[1].split("\\.", 2);
          owners.put(from[0], new Target(to[0], to[1]));
        }
      }
    }
  }

  /** Passes a class on to {@code next} with the stand-ins for missing classes in place. */
  ClassVisitor renaming(ClassVisitor next) {
    return new ClassRemapper(next, new SimpleRemapper(ASM9, renamed));
  }

  /** The name in the linked jar of an entry of the framework's. */
  String entryFor(String name) {
    String moved = renamed.get(name.replaceFirst("\\.class$", ""));
    return moved == null ? name : moved + ".class";
  }

  void apply(ClassNode type) {
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof MethodInsnNode call) {
          redirect(call);
        } else if (instruction instanceof FieldInsnNode access) {
          redirect(access);
        }
      }
    }
  }

  private void redirect(FieldInsnNode access) {
    Target target = targets.getOrDefault(access.name, Map.of()).get(access.owner);
    if (target != null) {
      access.owner = target.owner();
      access.name = target.name();
    }
  }

  private void redirect(MethodInsnNode call) {
    Map<String, Target> owners = targets.get(call.name + call.desc);
    if (owners == null) {
      return;
    }
    String owner = call.owner;
    while (owner != null && !owners.containsKey(owner)) {
      owner =
          classes
              .outline(owner)
              .filter(type -> !declares(type, call))
              .map(type -> type.superName)
              .orElse(null);
    }
    if (owner == null) {
      return;
    }
    if (call.getOpcode() != INVOKESTATIC) {
      call.desc = "(" + Type.getObjectType(owner).getDescriptor() + call.desc.substring(1);
    }
    call.setOpcode(INVOKESTATIC);
    call.owner = owners.get(owner).owner();
    call.name = owners.get(owner).name();
    call.itf = false;
  }

  private static boolean declares(ClassNode type, MethodInsnNode call) {
    return type.methods.stream()
        .anyMatch(method -> method.name.equals(call.name) && method.desc.equals(call.desc));
  }
}
