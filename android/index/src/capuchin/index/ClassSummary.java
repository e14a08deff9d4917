package capuchin.index;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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

  static ClassSummary read(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    return new ClassSummary(
        descriptorOf(reader.getClassName()),
        reader.getAccess(),
        reader.getSuperName() == null ? "" : descriptorOf(reader.getSuperName()),
        Stream.of(reader.getInterfaces()).map(ClassSummary::descriptorOf).toList(),
        visibleMembers(reader));
  }

  private static String descriptorOf(String internalName) {
    return "L" + internalName + ";";
  }

  private static List<Member> visibleMembers(ClassReader reader) {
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
            return null;
          }
        },
        ClassReader.SKIP_CODE);
    return members.stream()
        .filter(member -> (member.access() & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) != 0)
        .sorted(Comparator.comparing(Member::name).thenComparing(Member::descriptor))
        .toList();
  }
}
