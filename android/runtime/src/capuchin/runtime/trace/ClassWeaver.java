package capuchin.runtime.trace;

import capuchin.hidden.ClassOrigin;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** Writes a class anew, with some of its methods changed. */
final class ClassWeaver {
  private ClassWeaver() {}

  static byte[] traced(Class<?> type, byte[] bytes, Set<String> methods) {
    List<Site> sites = new ArrayList<>();
    int first = Hooks.nextSite();
    byte[] woven =
        weave(
            type,
            bytes,
            methods,
            method -> new MethodWeaver(new Sites(type, method, first, sites), method).weave());
    Hooks.register(sites);
    return woven;
  }

  /** Those methods tell the tracer who calls them. */
  static byte[] withSources(Class<?> type, byte[] bytes, Set<String> methods) {
    return weave(
        type, bytes, methods, method -> method.instructions.insert(new Snippet().source().done()));
  }

  private static byte[] weave(
      Class<?> type, byte[] bytes, Set<String> methods, Consumer<MethodNode> change) {
    ClassReader reader = new ClassReader(bytes);
    // The JVM verifies a class that replaces another, and the app's have come without frames.
    ClassWriter writer = new FrameWriter(ClassOrigin.isApp(type) ? null : reader, type);
    ClassVisitor visitor =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
            if (!methods.contains(name + descriptor)) {
              return out;
            }
            return new MethodNode(api, access, name, descriptor, signature, exceptions) {
              @Override
              public void visitEnd() {
                change.accept(this);
                accept(out);
              }
            };
          }
        };
    reader.accept(visitor, 0);
    return writer.toByteArray();
  }

  private static final class FrameWriter extends ClassWriter {
    private final Class<?> host;

    FrameWriter(ClassReader unchanged, Class<?> host) {
      super(unchanged, COMPUTE_FRAMES);
      this.host = host;
    }

    @Override
    protected String getCommonSuperClass(String first, String second) {
      Class<?> other = TracedMethods.resolve(host, second);
      Class<?> common = other == null ? null : TracedMethods.resolve(host, first);
      while (common != null && !common.isAssignableFrom(other)) {
        common = common.getSuperclass();
      }
      return (common == null ? Object.class : common).getName().replace('.', '/');
    }
  }
}
