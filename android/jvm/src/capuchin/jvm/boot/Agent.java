package capuchin.jvm.boot;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Map;
import java.util.Set;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;

/** Puts the patched JDK classes in place before the worker's main method runs. */
public final class Agent {
  /** Initialised here, because a hook cannot run while its own class is being initialised. */
  private static final String[] HOOK_CLASSES = {
    "hotspot.RealThreads",
    "hotspot.IdentityHashes",
    "AppThread",
    "AppProcess",
    "ThreadHooks",
    "Statics",
    "Waits",
    "Work",
    "VirtualClock",
    "WeakReferents",
  };

  private static Instrumentation jvm;

  private Agent() {}

  /** The JVM verifies the new class, although it verifies no other. */
  public static void redefine(ClassDefinition definition)
      throws ClassNotFoundException, UnmodifiableClassException {
    jvm.redefineClasses(definition);
  }

  /** Takes the path of the file that the build's patcher wrote. */
  public static void premain(String patchFile, Instrumentation instrumentation)
      throws IOException, ClassNotFoundException, UnmodifiableClassException {
    jvm = instrumentation;
    openJavaBase(instrumentation);
    for (String name : HOOK_CLASSES) {
      Class.forName("capuchin.jvm.".concat(name));
    }
    instrumentation.redefineClasses(readPatches(patchFile));
  }

  /** Android has no modules: apps and the framework reflect on the library's internals freely. */
  private static void openJavaBase(Instrumentation instrumentation) {
    Module base = Object.class.getModule();
    Set<Module> self = Set.of(Agent.class.getModule());
    instrumentation.redefineModule(
        base, self, Map.of("jdk.internal.access", self), Map.of(), Set.of(), Map.of());
    JavaLangAccess access = SharedSecrets.getJavaLangAccess();
    for (String name : base.getPackages()) {
      access.addOpensToAllUnnamed(base, name);
    }
  }

  private static ClassDefinition[] readPatches(String file)
      throws IOException, ClassNotFoundException {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(new FileInputStream(file)))) {
      String builtFor = in.readUTF();
      if (!builtFor.equals(System.getProperty("java.runtime.version"))) {
        throw new IOException(file + " was built for JDK " + builtFor + "; build it again");
      }
      ClassDefinition[] patches = new ClassDefinition[in.readInt()];
      for (int i = 0; i < patches.length; i++) {
        Class<?> original = Class.forName(in.readUTF(), false, null);
        patches[i] = new ClassDefinition(original, in.readNBytes(in.readInt()));
      }
      return patches;
    }
  }
}
