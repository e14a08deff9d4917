package capuchin.jvm.patch;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.List;

/** Applies a class's patches to the code of one of its methods. */
final class MethodPatcher implements CodeTransform {
  private final List<Patch> patches;
  private final Hooks hooks;
  private final ClassDesc owner;
  private final String qualifiedName;
  private final MethodTypeDesc type;
  private final boolean hasReceiver;

  MethodPatcher(MethodModel method, List<Patch> patches, Hooks hooks) {
    ClassEntry thisClass = method.parent().orElseThrow().thisClass();
    this.patches = patches;
    this.hooks = hooks;
    this.owner = thisClass.asSymbol();
    this.qualifiedName =
        thisClass.asInternalName() + "." + method.methodName() + method.methodType();
    this.type = method.methodTypeSymbol();
    this.hasReceiver = !method.flags().has(AccessFlag.STATIC);
  }

  @Override
  public void atStart(CodeBuilder code) {
    for (Patch patch : patches) {
      if (patchesThisMethod(patch)) {
        addPrologue(code, patch);
      }
    }
  }

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    for (Patch patch : patches) {
      if (element instanceof InvokeInstruction call && redirects(patch, call)) {
        MethodTypeDesc callType = call.typeSymbol();
        hooks.call(
            code,
            patch,
            call.opcode() == Opcode.INVOKESTATIC
                ? callType
                : callType.insertParameterTypes(0, call.owner().asSymbol()));
        return;
      }
      if (element instanceof ReturnInstruction
          && patch.kind() == Patch.Kind.AFTER
          && patchesThisMethod(patch)) {
        addEpilogue(code, patch);
      }
    }
    code.with(element);
  }

  private boolean patchesThisMethod(Patch patch) {
    return qualifiedName.equals(patch.owner() + "." + patch.method());
  }

  private static boolean redirects(Patch patch, InvokeInstruction call) {
    return patch.kind() == Patch.Kind.CALL
        && patch.method().equals(call.owner().asInternalName() + "." + call.name() + call.type());
  }

  private void addPrologue(CodeBuilder code, Patch patch) {
    switch (patch.kind()) {
      case BEFORE -> forwardArguments(code, patch, ConstantDescs.CD_void);
      case UNLESS -> {
        forwardArguments(code, patch, ConstantDescs.CD_boolean);
        code.ifThen(
            type.returnType().equals(ConstantDescs.CD_void)
                ? CodeBuilder::return_
                : block -> block.iconst_1().ireturn());
      }
      case ANSWER -> {
        forwardArguments(code, patch, ConstantDescs.CD_Integer);
        MethodTypeDesc toInt = MethodTypeDesc.of(ConstantDescs.CD_int);
        code.dup()
            .ifThen(
                Opcode.IFNONNULL,
                block -> block.invokevirtual(ConstantDescs.CD_Integer, "intValue", toInt).ireturn())
            .pop();
      }
      case ARGUMENT -> {
        ClassDesc argument = type.parameterType(patch.argument());
        forwardArguments(code, patch, argument);
        code.storeLocal(TypeKind.from(argument), code.parameterSlot(patch.argument()));
      }
      case REPLACE -> {
        hooks.callCondition(code, patch);
        code.ifThen(
            block -> {
              forwardArguments(block, patch, type.returnType());
              block.return_(TypeKind.from(type.returnType()));
            });
      }
      case CALL, AFTER -> {}
    }
  }

  private void addEpilogue(CodeBuilder code, Patch patch) {
    MethodTypeDesc hookType = MethodTypeDesc.of(type.returnType());
    if (hasReceiver) {
      code.aload(code.receiverSlot());
      hookType = hookType.insertParameterTypes(0, owner);
    }
    if (!type.returnType().equals(ConstantDescs.CD_void)) {
      hookType = hookType.insertParameterTypes(0, type.returnType());
    }
    hooks.call(code, patch, hookType);
  }

  private void forwardArguments(CodeBuilder code, Patch patch, ClassDesc result) {
    MethodTypeDesc hookType = type.changeReturnType(result);
    // At a constructor's start there is no object yet that could be passed.
    if (hasReceiver && !qualifiedName.contains(".<init>(")) {
      code.aload(code.receiverSlot());
      hookType = hookType.insertParameterTypes(0, owner);
    }
    for (int i = 0; i < type.parameterCount(); i++) {
      code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
    }
    hooks.call(code, patch, hookType);
  }
}
