package capuchin.translate;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.BasicVerifier;

/**
 * Runs ASM's analyser over every method of a jar: {@code Analyse JAR}. Workers run without the
 * JVM's verifier, so this is what stands between a wrong stack or local and a crash of the JVM.
 */
public final class Analyse {
  private final List<String> errors = new ArrayList<>();
  private int methods;

  Analyse() {}

  public static void main(String[] arguments) throws IOException {
    Analyse analyse = of(Path.of(arguments[0]));
    analyse.errors.forEach(System.out::println);
    System.out.println(analyse.methods + " methods analysed, " + analyse.errors.size() + " errors");
    System.exit(analyse.errors.isEmpty() ? 0 : 1);
  }

  static Analyse of(Path path) throws IOException {
    Analyse analyse = new Analyse();
    try (ZipFile jar = new ZipFile(path.toFile())) {
      for (ZipEntry entry : jar.stream().filter(it -> it.getName().endsWith(".class")).toList()) {
        try (InputStream bytes = jar.getInputStream(entry)) {
          analyse.check(new ClassReader(bytes));
        }
      }
    }
    return analyse;
  }

  List<String> errors() {
    return errors;
  }

  void check(ClassReader reader) {
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    for (MethodNode method : type.methods) {
      if (method.instructions.size() == 0) {
        continue;
      }
      methods++;
      try {
        new Analyzer<>(new ArrayVerifier()).analyze(type.name, method);
      } catch (AnalyzerException error) {
        errors.add(type.name + "." + method.name + method.desc + ": " + error.getMessage());
      }
    }
  }

  /** Also tells arrays of primitives apart, since the translator has to infer their opcodes. */
  private static final class ArrayVerifier extends BasicVerifier {
    private static final BasicValue NULL = new BasicValue(NULL_TYPE);

    ArrayVerifier() {
      super(ASM9);
    }

    private static boolean holdsPrimitives(Type type) {
      return type != null
          && type.getSort() == Type.ARRAY
          && type.getElementType().getSort() != Type.OBJECT;
    }

    @Override
    public BasicValue newValue(Type type) {
      return holdsPrimitives(type) || NULL_TYPE.equals(type)
          ? new BasicValue(type)
          : super.newValue(type);
    }

    @Override
    protected BasicValue getElementValue(BasicValue array) {
      if (holdsPrimitives(array.getType())) {
        return newValue(Type.getType(array.getType().getDescriptor().substring(1)));
      }
      return array;
    }

    @Override
    protected boolean isSubTypeOf(BasicValue value, BasicValue expected) {
      if (expected.equals(BasicValue.REFERENCE_VALUE)) {
        return value.isReference();
      }
      return value.equals(expected) || (value.equals(NULL) && expected.isReference());
    }

    @Override
    public BasicValue merge(BasicValue first, BasicValue second) {
      if (isSubTypeOf(second, first)) {
        return first;
      }
      if (isSubTypeOf(first, second)) {
        return second;
      }
      return first.isReference() && second.isReference()
          ? BasicValue.REFERENCE_VALUE
          : BasicValue.UNINITIALIZED_VALUE;
    }
  }
}
