package capuchin.translate;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Wrong code is turned away, on either side of the translation. */
public final class RejectionTest {
  @Rule public final Toolchain tools = new Toolchain();

  @Test
  public void aMethodThatAndroidRejectsFailsAlone() throws Exception {
    Path dex =
        tools.assemble(
            """
            .class public LMixed;
            .super Ljava/lang/Object;
            .method public static bad(I)Ljava/lang/Object;
            .locals 0
            return-object p0
            .end method
            .method public static good(I)I
            .locals 0
            return p0
            .end method
            .method public static runsOff()V
            .locals 0
            nop
            .end method
            """);
    Path jar = tools.newFile().toPath();
    Toolchain.Run run = tools.tryToTranslate(jar, dex);
    assertEquals(1, run.status());
    assertEquals(
        List.of(
            "failed: Mixed.bad(I)Ljava/lang/Object;: v0 holds the wrong type at 0x0",
            "failed: Mixed.runsOff()V: there is no instruction at 0x1"),
        run.output().lines().filter(line -> line.startsWith("failed")).toList());
    Class<?> mixed = Toolchain.loader(jar).loadClass("Mixed");
    assertEquals("throws VerifyError", Calls.outcome(mixed, "bad", 1));
    assertEquals("throws VerifyError", Calls.outcome(mixed, "runsOff"));
    assertEquals(1, Calls.outcome(mixed, "good", 1));
  }

  @Test
  public void theAnalyserFindsAWrongArrayOpcodeAndASmallStack() {
    assertEquals(List.of(), errorsOfReading(Opcodes.FALOAD, 2));
    assertTrue(errorsOfReading(Opcodes.IALOAD, 2).getFirst().contains("expected [I"));
    assertTrue(errorsOfReading(Opcodes.FALOAD, 1).getFirst().contains("stack"));
  }

  private static List<String> errorsOfReading(int opcode, int maxStack) {
    ClassWriter type = new ClassWriter(0);
    type.visit(Opcodes.V1_8, 0, "Reader", null, "java/lang/Object", null);
    MethodVisitor code = type.visitMethod(Opcodes.ACC_STATIC, "read", "([F)V", null, null);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitInsn(Opcodes.ICONST_0);
    code.visitInsn(opcode);
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(maxStack, 1);
    Analyse analyse = new Analyse();
    analyse.check(new ClassReader(type.toByteArray()));
    return analyse.errors();
  }
}
