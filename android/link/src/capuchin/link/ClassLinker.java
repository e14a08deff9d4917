package capuchin.link;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import org.robolectric.internal.bytecode.ClassDetails;
import org.robolectric.internal.bytecode.ClassInstrumentor;
import org.robolectric.internal.bytecode.InstrumentationConfiguration;

/**
 * Applies every step of linking to one class. Workers do not verify, but the class archive takes
 * only classes that verify.
 */
final class ClassLinker {
  private final ClassSource classes;
  private final ConscryptLinker conscrypt;
  private final Redirects redirects;
  private final StaticState staticState;
  private final List<String> unavailable;
  private final InstrumentationConfiguration instrumentation =
      InstrumentationConfiguration.newBuilder().build();

  ClassLinker(ClassSource classes, Path android) throws IOException {
    this.classes = classes;
    conscrypt = new ConscryptLinker(classes);
    redirects =
        new Redirects(
            classes,
            conscrypt.moved(),
            android.resolve("jvm/redirects.txt"),
            android.resolve("link/redirects.txt"));
    staticState = new StaticState(Table.read(android.resolve("link/kept-statics.txt")));
    unavailable = Table.read(android.resolve("link/unavailable.txt"));
  }

  byte[] link(byte[] original, ShadowTable.Entry shadow) {
    ClassNode type = ClassSource.parse(original, 0);
    // Chosen before instrumenting, which forgets which fields are final.
    List<FieldNode> statics = staticState.fieldsOf(type);
    if (shadow != ShadowTable.Entry.NONE) {
      type = ClassSource.parse(instrument(original), 0);
      new DirectCalls(type, shadow, isUnavailable(type)).link();
    } else {
      conscrypt.redirect(type);
      for (MethodNode method : type.methods) {
        if ((method.access & ACC_NATIVE) != 0) {
          MissingNatives.fill(type, method, method.name, isUnavailable(type));
        }
      }
      conscrypt.bind(type);
    }
    redirects.apply(type);
    staticState.weave(type, statics);
    return write(type);
  }

  String entryFor(String name) {
    return redirects.entryFor(name);
  }

  /** Lets the framework call one of Robolectric's shadows, whose methods are protected. */
  byte[] openShadow(byte[] original) {
    ClassNode type = ClassSource.parse(original, 0);
    for (MethodNode method : type.methods) {
      if ((method.access & ACC_PROTECTED) != 0) {
        method.access = method.access & ~ACC_PROTECTED | ACC_PUBLIC;
      }
    }
    staticState.weave(type, staticState.fieldsOf(type));
    return write(type);
  }

  private byte[] instrument(byte[] original) {
    return new ClassInstrumentor().instrument(new ClassDetails(original), instrumentation, classes);
  }

  private boolean isUnavailable(ClassNode type) {
    return unavailable.stream().anyMatch(type.name::startsWith);
  }

  private byte[] write(ClassNode type) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(redirects.renaming(writer));
    return writer.toByteArray();
  }
}
