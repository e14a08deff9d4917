package capuchin.link;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Joins Android's Conscrypt, whose native half the jar lacks, to the library that the Conscrypt
 * project builds for hosts. That finds a few classes by its own package's name, so those move
 * there.
 */
final class ConscryptLinker {
  private static final String ANDROID = "com/android/org/conscrypt/";
  private static final String HOST = "org/conscrypt/";
  private static final String NATIVES = "NativeCrypto";
  private static final String LOADER = ANDROID + "NativeCryptoJni";
  private static final String CALLBACKS = NATIVES + "$SSLHandshakeCallbacks";
  private static final Pattern MOVED =
      Pattern.compile(
          Pattern.quote(ANDROID)
              + "((NativeCrypto|NativeRef|CryptoUpcalls|OpenSSLBIOInputStream)(\\$.*)?"
              + "|OpenSSLX509CertificateFactory\\$ParsingException)");

  /** It has the methods below, with {@code Object} for Conscrypt's types. */
  private static final String STAND_INS = "capuchin/runtime/crypto/BoringSsl";

  private static final Set<String> REPLACED =
      Set.of(
          "RAND_bytes",
          "X25519_keypair",
          "RSA_generate_key_ex",
          "EC_KEY_generate_key",
          "RSA_public_encrypt",
          "ECDSA_verify");

  /** These also get the object that calls them, which knows the key. */
  private static final Set<String> REPLACED_WITH_CALLER =
      Set.of("EVP_PKEY_encrypt", "EVP_DigestSignFinal", "ECDSA_sign");

  private final ClassSource classes;

  /** The library binds all of these at once, so the class must have each. */
  private final Map<String, MethodNode> hostNatives;

  private final Set<String> androidNatives;

  ConscryptLinker(ClassSource classes) {
    this.classes = classes;
    hostNatives = nativesOf(HOST).collect(Collectors.toMap(it -> it.name, it -> it));
    androidNatives = nativesOf(ANDROID).map(it -> it.name + it.desc).collect(Collectors.toSet());
  }

  /** The new names of the classes that move. */
  Map<String, String> moved() {
    return classes
        .entries()
        .filter(file -> file.startsWith(ANDROID) && file.endsWith(".class"))
        .map(file -> file.substring(0, file.lastIndexOf('.')))
        .filter(MOVED.asMatchPredicate())
        .collect(Collectors.toMap(name -> name, name -> name.replace(ANDROID, HOST)));
  }

  /** The other classes that the library's methods name. Reflection on those needs them to exist. */
  List<String> placeholders() {
    Map<String, String> moved = moved();
    return hostNatives.values().stream()
        .flatMap(method -> Stream.of(Type.getArgumentTypes(method.desc)))
        .map(Type::getInternalName)
        .filter(name -> name.startsWith(HOST) && !moved.containsValue(name))
        .map(name -> name + ".class")
        .distinct()
        .sorted()
        .toList();
  }

  static byte[] placeholder(String file) {
    ClassWriter writer = new ClassWriter(0);
    String name = file.substring(0, file.lastIndexOf('.'));
    writer.visit(V17, ACC_ABSTRACT, name, null, "java/lang/Object", null);
    return writer.toByteArray();
  }

  /** It goes before the filling of native methods, and {@link #bind} after it. */
  void redirect(ClassNode type) {
    if (!type.name.startsWith(ANDROID)) {
      return;
    }
    openUp(type);
    if (type.name.equals(ANDROID + NATIVES)) {
      type.methods.removeIf(
          method -> hostNatives.containsKey(method.name) && (method.access & ACC_NATIVE) != 0);
    } else if (type.name.equals(ANDROID + CALLBACKS)) {
      addNewerCallbacks(type);
    }
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call
            && call.owner.equals(ANDROID + NATIVES)
            && androidNatives.contains(call.name + call.desc)) {
          redirect(method, call);
        } else if (instruction instanceof MethodInsnNode call && call.owner.equals(LOADER)) {
          call.owner = STAND_INS;
        }
      }
    }
  }

  void bind(ClassNode type) {
    if (type.name.equals(ANDROID + NATIVES)) {
      hostNatives.keySet().stream()
          .sorted()
          .map(hostNatives::get)
          .map(host -> new MethodNode(opened(host.access), host.name, host.desc, null, null))
          .forEach(type.methods::add);
    }
  }

  private Stream<MethodNode> nativesOf(String folder) {
    return classes.outline(folder + NATIVES).orElseThrow().methods.stream()
        .filter(method -> (method.access & ACC_NATIVE) != 0);
  }

  private void redirect(MethodNode caller, MethodInsnNode call) {
    if (REPLACED_WITH_CALLER.contains(call.name)) {
      caller.instructions.insertBefore(call, new VarInsnNode(ALOAD, 0));
      call.desc = call.desc.replace(")", "Ljava/lang/Object;)");
    }
    if (REPLACED.contains(call.name) || REPLACED_WITH_CALLER.contains(call.name)) {
      call.owner = STAND_INS;
      call.desc = call.desc.replaceAll("L" + ANDROID + "[^;]*;", "Ljava/lang/Object;");
      return;
    }
    MethodNode host = hostNatives.get(call.name);
    if (host != null) {
      // Parameters of the classes that stay, and those added since, only keep objects alive.
      List<Type> given = List.of(Type.getArgumentTypes(call.desc.replace(ANDROID, HOST)));
      List<Type> taken = List.of(Type.getArgumentTypes(host.desc));
      if (taken.size() < given.size() || !taken.subList(0, given.size()).equals(given)) {
        throw new IllegalStateException("Conscrypt's library has another " + call.name);
      }
      for (int i = given.size(); i < taken.size(); i++) {
        caller.instructions.insertBefore(call, new InsnNode(ACONST_NULL));
      }
      call.desc = host.desc;
    }
  }

  /** A callback that has got parameters since calls Android's form, which has none. */
  private void addNewerCallbacks(ClassNode type) {
    for (MethodNode host : classes.outline(HOST + CALLBACKS).orElseThrow().methods) {
      if (type.methods.stream()
          .noneMatch(method -> method.name.equals(host.name) && method.desc.equals(host.desc))) {
        MethodNode bridge =
            new MethodNode(host.access & ~ACC_ABSTRACT, host.name, host.desc, null, null);
        bridge.visitVarInsn(ALOAD, 0);
        bridge.visitMethodInsn(INVOKEINTERFACE, type.name, host.name, "()V", true);
        bridge.visitInsn(RETURN);
        type.methods.add(bridge);
      }
    }
  }

  /** The classes that move must still reach the others, and be reached. */
  private static void openUp(ClassNode type) {
    type.access |= ACC_PUBLIC;
    type.fields.forEach(field -> field.access = opened(field.access));
    type.methods.stream()
        .filter(method -> !method.name.equals("<clinit>"))
        .forEach(method -> method.access = opened(method.access));
  }

  private static int opened(int access) {
    return (access & (ACC_PRIVATE | ACC_PROTECTED)) == 0 ? access | ACC_PUBLIC : access;
  }
}
