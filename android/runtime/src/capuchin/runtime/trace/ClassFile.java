package capuchin.runtime.trace;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What a class declares and reads. Reflection would load every class that it names.
 *
 * @param methods those with code, each as its name and descriptor
 * @param readers of each field, which is named likewise
 */
record ClassFile(Set<String> methods, Map<String, Set<Reader>> readers) {
  record Reader(String method, String ownerOfField) {}

  static ClassFile of(byte[] bytes) {
    ClassFile file = new ClassFile(new HashSet<>(), new HashMap<>());
    ClassVisitor visitor =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return file.visitorOf(name + descriptor);
          }
        };
    new ClassReader(bytes).accept(visitor, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return file;
  }

  private MethodVisitor visitorOf(String method) {
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public void visitCode() {
        methods.add(method);
      }

      @Override
      public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC) {
          readers
              .computeIfAbsent(name + descriptor, key -> new HashSet<>())
              .add(new Reader(method, owner));
        }
      }
    };
  }
}
