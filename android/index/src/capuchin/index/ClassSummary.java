package capuchin.index;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A class as an app sees it. Types are descriptors; the members are sorted. */
record ClassSummary(
    String descriptor,
    int access,
    String superclass,
    List<String> interfaces,
    List<Member> members) {

  record Member(String name, String descriptor, int access) {}

  record Call(String owner, String name, String descriptor) {}

  /** Adds the methods that the class calls on objects to {@code calls}. */
  static ClassSummary read(byte[] classFile, Set<Call> calls) {
    ClassReader reader = new ClassReader(classFile);
    return new ClassSummary(
        descriptorOf(reader.getClassName()),
        reader.getAccess(),
        reader.getSuperName() == null ? "" : descriptorOf(reader.getSuperName()),
        Stream.of(reader.getInterfaces()).map(ClassSummary::descriptorOf).toList(),
        visibleMembers(reader, calls));
  }

  private static String descriptorOf(String internalName) {
    return "L" + internalName + ";";
  }

  private static MethodVisitor callCollector(Set<Call> calls) {
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String descriptor, boolean isInterface) {
        if (opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE) {
          calls.add(new Call(descriptorOf(owner), name, descriptor));
        }
      }
    };
  }

  private static List<Member> visibleMembers(ClassReader reader, Set<Call> calls) {
    List<Member> members = new ArrayList<>();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public FieldVisitor visitField(
              int access, String name, String descriptor, String signature, Object value) {
            members.add(new Member(name, descriptor, access));
            return null;
          }

          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            members.add(new Member(name, descriptor, access));
            return callCollector(calls);
          }
        },
        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return members.stream()
        .filter(member -> (member.access() & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) != 0)
        .sorted(Comparator.comparing(Member::name).thenComparing(Member::descriptor))
        .toList();
  }
}
