package capuchin.runtime.natives;

import java.util.Arrays;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Binds the native methods of a few small libraries to Java methods of the same names. */
public final class BundledNatives {
  /** Shrinkers keep these names, because JNI needs them. */
  private static final Map<String, Class<?>> STAND_INS =
      Map.of(
          "androidx.camera.core.ImageProcessingUtil", ImageProcessing.class,
          "androidx.camera.core.impl.utils.SurfaceUtil", SurfaceInfo.class,
          "androidx.datastore.core.NativeSharedCounter", SharedCounter.class,
          "androidx.graphics.path.ConicConverter", Conics.class,
          "org.chickenhook.restrictionbypass.NativeReflectionBypass", PlainReflection.class);

  private BundledNatives() {}

  public static byte[] bind(String className, byte[] classFile) {
    Class<?> standIn = STAND_INS.get(className);
    return standIn == null ? classFile : Binding.rewrite(classFile, standIn);
  }

  /** Apart, so that ASM is loaded only for an app that needs it. */
  private static final class Binding {
    static byte[] rewrite(byte[] classFile, Class<?> standIn) {
      ClassNode type = new ClassNode();
      new ClassReader(classFile).accept(type, 0);
      for (MethodNode method : type.methods) {
        Method target = new Method(method.name, method.desc);
        if ((method.access & Opcodes.ACC_NATIVE) != 0
            && Arrays.stream(standIn.getMethods())
                .map(Method::getMethod)
                .anyMatch(target::equals)) {
          method.access &= ~Opcodes.ACC_NATIVE;
          var code = new GeneratorAdapter(method.access, target, method);
          code.loadArgs();
          code.invokeStatic(Type.getType(standIn), target);
          code.returnValue();
          method.maxLocals = Type.getArgumentsAndReturnSizes(method.desc) >> 2;
          method.maxStack = method.maxLocals + 1;
        }
      }
      ClassWriter writer = new ClassWriter(0);
      type.accept(writer);
      return writer.toByteArray();
    }
  }
}
