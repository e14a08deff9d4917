package capuchin.link;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.V1_6;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import org.robolectric.internal.bytecode.ClassDetails;
import org.robolectric.internal.bytecode.ClassInstrumentor;
import org.robolectric.internal.bytecode.InstrumentationConfiguration;

/** Applies every step of linking to one class. Workers do not verify, so frames are dropped. */
final class ClassLinker {
  private final ClassSource classes;
  private final Redirects redirects;
  private final StaticState staticState;
  private final List<String> unavailable;
  private final InstrumentationConfiguration instrumentation =
      InstrumentationConfiguration.newBuilder().build();

  ClassLinker(ClassSource classes, Path android) throws IOException {
    this.classes = classes;
    redirects =
        new Redirects(
            classes, android.resolve("jvm/redirects.txt"), android.resolve("link/redirects.txt"));
    staticState = new StaticState(Table.read(android.resolve("link/kept-statics.txt")));
    unavailable = Table.read(android.resolve("link/unavailable.txt"));
  }

  byte[] link(byte[] original, ShadowTable.Entry shadow) {
    ClassNode type = ClassSource.parse(original, ClassReader.SKIP_FRAMES);
    // Chosen before instrumenting, which forgets which fields are final.
    List<FieldNode> statics = staticState.fieldsOf(type);
    if (shadow != ShadowTable.Entry.NONE) {
      byte[] instrumented =
          new ClassInstrumentor().instrument(new ClassDetails(original), instrumentation, classes);
      type = ClassSource.parse(instrumented, ClassReader.SKIP_FRAMES);
      new DirectCalls(type, shadow, isUnavailable(type)).link();
    }
    for (MethodNode method : type.methods) {
      if ((method.access & ACC_NATIVE) != 0 && shadow == ShadowTable.Entry.NONE) {
        MissingNatives.fill(type, method, method.name, isUnavailable(type));
      }
    }
    redirects.apply(type);
    staticState.weave(type, statics);
    return write(type);
  }

  /** Lets the framework call one of Robolectric's shadows, whose methods are protected. */
  byte[] openShadow(byte[] original) {
    ClassNode type = ClassSource.parse(original, ClassReader.SKIP_FRAMES);
    for (MethodNode method : type.methods) {
      if ((method.access & ACC_PROTECTED) != 0) {
        method.access = method.access & ~ACC_PROTECTED | ACC_PUBLIC;
      }
    }
    staticState.weave(type, staticState.fieldsOf(type));
    return write(type);
  }

  private boolean isUnavailable(ClassNode type) {
    return unavailable.stream().anyMatch(type.name::startsWith);
  }

  private byte[] write(ClassNode type) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    // Without frames, ASM computes the stack's size from the code only for old class versions.
    int version = type.version;
    type.version = V1_6;
    type.accept(redirects.renaming(writer));
    byte[] bytes = writer.toByteArray();
    bytes[7] = (byte) version;
    return bytes;
  }
}
