package capuchin.runtime.libcore;

import java.nio.charset.StandardCharsets;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Changes an app's calls of constructors, which no redirect can reach. */
public final class ConstructorRedirects {
  private static final String DECIMAL_FORMAT = "java/text/DecimalFormat";
  private static final String FONT_BUILDER = "android/graphics/fonts/Font$Builder";
  private static final String FROM_BUFFER = "(Ljava/nio/ByteBuffer;)V";

  private ConstructorRedirects() {}

  public static byte[] apply(byte[] classFile) {
    String text = new String(classFile, StandardCharsets.ISO_8859_1);
    return text.contains(DECIMAL_FORMAT)
            || (text.contains(FONT_BUILDER) && text.contains(FROM_BUFFER))
        ? Rewriter.rewrite(classFile)
        : classFile;
  }

  /** Apart, so that ASM is loaded only for an app that needs it. */
  private static final class Rewriter extends ClassVisitor {
    private Rewriter(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    static byte[] rewrite(byte[] classFile) {
      ClassReader reader = new ClassReader(classFile);
      ClassWriter writer = new ClassWriter(reader, 0);
      reader.accept(new Rewriter(writer), 0);
      return writer.toByteArray();
    }

    @Override
    public void visit(
        int version, int access, String name, String signature, String parent, String[] faces) {
      super.visit(version, access, name, signature, standInFor(parent), faces);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      return new MethodVisitor(
          api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
        @Override
        public void visitTypeInsn(int opcode, String type) {
          super.visitTypeInsn(opcode, opcode == Opcodes.NEW ? standInFor(type) : type);
        }

        @Override
        public void visitMethodInsn(
            int opcode, String owner, String method, String type, boolean isInterface) {
          if (owner.equals(FONT_BUILDER) && type.equals(FROM_BUFFER)) {
            super.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                "capuchin/jvm/libcore/DirectBuffers",
                "forNativeCode",
                "(Ljava/nio/ByteBuffer;)Ljava/nio/ByteBuffer;",
                false);
          }
          String target = opcode == Opcodes.INVOKESPECIAL ? standInFor(owner) : owner;
          super.visitMethodInsn(opcode, target, method, type, isInterface);
        }
      };
    }

    private static String standInFor(String type) {
      return switch (type) {
        case DECIMAL_FORMAT -> "capuchin/runtime/libcore/IcuDecimalFormat";
        case DECIMAL_FORMAT + "Symbols" -> "capuchin/runtime/libcore/IcuNumberSymbols";
        default -> type;
      };
    }
  }
}
