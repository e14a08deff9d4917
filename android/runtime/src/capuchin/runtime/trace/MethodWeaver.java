package capuchin.runtime.trace;

import capuchin.runtime.trace.Snippet.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Makes a method keep a shadow of each primitive in its locals and on its stack, in further locals.
 * On concrete values, an instruction then costs a test for null more.
 */
final class MethodWeaver implements Opcodes {
  /** The objects by which an input may travel. */
  private static final Pattern CARRIER =
      Pattern.compile(
          "\\[+[IJFDBCS]|L(java/lang/(Object|String|CharSequence|Integer|Long|Float|Double)"
              + "|android/text/Editable|android/graphics/(Point|Rect)F?);");

  /** From DUP to SWAP: the words on top afterwards, by their places among those before. */
  private static final int[][] SHUFFLES = {
    {0, 0}, {1, 0, 1}, {2, 0, 1, 2}, {0, 1, 0, 1}, {1, 2, 0, 1, 2}, {2, 3, 0, 1, 2, 3}, {1, 0}
  };

  private final Sites sites;
  private final MethodNode method;
  private final InsnList code;

  /** The method's locals are followed by their shadows, those of its stack, and spare ones. */
  private int locals;

  private int spare;
  private boolean isBeforeSuper;

  private AbstractInsnNode instruction;
  private Frame<BasicValue> frame;
  private int index;

  MethodWeaver(Sites sites, MethodNode method) {
    this.sites = sites;
    this.method = method;
    code = method.instructions;
    isBeforeSuper = method.name.equals("<init>");
  }

  void weave() {
    spellOutIncrements();
    locals = method.maxLocals;
    spare = 2 * locals + method.maxStack;
    Frame<BasicValue>[] frames;
    try {
      frames = new Analyzer<>(new BasicInterpreter()).analyze(sites.host.getName(), method);
    } catch (AnalyzerException e) {
      throw new VerifyError(method.name + ": " + e.getMessage());
    }
    AbstractInsnNode[] original = code.toArray();
    for (index = 0; index < original.length; index++) {
      instruction = original[index];
      frame = frames[index];
      if (frame != null && instruction.getOpcode() > NOP) {
        weaveInstruction(index + 1 < frames.length ? frames[index + 1] : null);
      }
    }
    code.insert(prologue());
  }

  private void spellOutIncrements() {
    method.maxStack += 2;
    for (AbstractInsnNode each : code.toArray()) {
      if (each instanceof IincInsnNode increment) {
        code.insertBefore(each, new VarInsnNode(ILOAD, increment.var));
        code.insertBefore(each, new LdcInsnNode(increment.incr));
        code.insertBefore(each, new InsnNode(IADD));
        code.set(each, new VarInsnNode(ISTORE, increment.var));
      }
    }
  }

  private InsnList prologue() {
    Snippet start = new Snippet();
    IntStream.range(locals, spare).forEach(start::clear);
    start.ifActive();
    int site = sites.ofMethod();
    Type[] parameters = Type.getArgumentTypes(method.desc);
    int local = (method.access & ACC_STATIC) == 0 ? 1 : 0;
    for (int i = 0; i < parameters.length; local += parameters[i++].getSize()) {
      if (Snippet.isPrimitive(parameters[i])) {
        start.load(parameters[i], local).box(parameters[i]);
        start.hook("parameter", parameters.length - 1 - i, site).keep(locals + local);
      }
    }
    return start.hook("entered").done();
  }

  private void weaveInstruction(Frame<BasicValue> next) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof VarInsnNode variable) {
      move(variable);
    } else if (instruction instanceof FieldInsnNode field) {
      access(field);
    } else if (instruction instanceof MethodInsnNode call) {
      call(call);
    } else if (opcode >= IALOAD && opcode <= SALOAD) {
      branch(2);
      if (opcode != AALOAD) {
        produce("load", operands(2), topOf(next), false);
      }
    } else if (opcode >= IASTORE && opcode <= SASTORE) {
      List<Slot> operands = operands(3);
      before(new Snippet().putAside(operands));
      tell("branch", operands.subList(0, 2), true);
      after(new Snippet().ifActive().give(operands).hook("store", site()));
    } else if (opcode >= DUP && opcode <= SWAP) {
      shuffle(SHUFFLES[opcode - DUP]);
    } else if (opcode >= IADD && opcode <= DCMPG) {
      if (opcode == IDIV || opcode == IREM) {
        branch(1);
      }
      boolean isUnary = opcode >= INEG && opcode <= DNEG || opcode >= I2L && opcode <= I2S;
      produce("compute", operands(isUnary ? 1 : 2), topOf(next), true);
    } else if (opcode >= IFEQ && opcode <= IF_ICMPLE) {
      branch(opcode >= IF_ICMPEQ ? 2 : 1);
    } else if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
      branch(1);
    } else if (opcode >= IRETURN && opcode <= ARETURN) {
      leave();
    } else if (opcode > ACONST_NULL && opcode <= LDC
        || opcode == ARRAYLENGTH
        || opcode == INSTANCEOF
        || opcode == INVOKEDYNAMIC) {
      if (next.getStackSize() > 0 && Snippet.isPrimitive(topOf(next))) {
        after(new Snippet().clear(shadowOnStack(next, next.getStackSize() - 1)));
      }
    }
  }

  private void move(VarInsnNode variable) {
    int opcode = variable.getOpcode();
    int[] local = {locals + variable.var};
    if (opcode < ALOAD) {
      after(new Snippet().copy(local, new int[] {shadowOnStack(frame, frame.getStackSize())}));
    } else if (opcode >= ISTORE && opcode < ASTORE) {
      before(new Snippet().copy(new int[] {shadowOnStack(frame, frame.getStackSize() - 1)}, local));
    }
  }

  private void shuffle(int[] places) {
    int taken = IntStream.of(places).max().orElseThrow() + 1;
    int base = shadowOnStack(frame, frame.getStackSize()) - taken;
    int[] from = IntStream.of(places).map(place -> base + place).toArray();
    after(new Snippet().copy(from, IntStream.range(base, base + places.length).toArray()));
  }

  private void access(FieldInsnNode field) {
    Type type = Type.getType(field.desc);
    int holders = field.getOpcode() >= GETFIELD ? 1 : 0;
    boolean isFollowed = Scope.hasField(sites.host, Sites.memberOf(field));
    if (field.getOpcode() == PUTFIELD || field.getOpcode() == PUTSTATIC) {
      // An object cannot be handed to a hook before its constructor has called another.
      if (isFollowed && mayCarry(type) && !isBeforeSuper) {
        List<Slot> operands = operands(holders + 1);
        before(new Snippet().putAside(operands));
        after(new Snippet().ifActive().give(operands).hook("store", site()));
      }
    } else if (Snippet.isPrimitive(type)) {
      if (isFollowed) {
        produce("load", operands(holders), type, false);
      } else {
        after(new Snippet().clear(shadowOnStack(frame, frame.getStackSize() - holders)));
      }
    }
  }

  private void call(MethodInsnNode call) {
    Type[] parameters = Type.getArgumentTypes(call.desc);
    Type result = Type.getReturnType(call.desc);
    boolean isConstructor = call.name.equals("<init>");
    int receivers = call.getOpcode() == INVOKESTATIC ? 0 : 1;
    List<Slot> operands = operands(parameters.length + (isConstructor ? 0 : receivers));
    int shadow = shadowOnStack(frame, frame.getStackSize() - parameters.length - receivers);
    if (isConstructor && isOwnOrSuper(call.owner)) {
      isBeforeSuper = false;
    }
    if (Summaries.has(Sites.memberOf(call))) {
      produce("summarise", operands, result, false);
      return;
    }
    boolean isFollowed = !call.owner.startsWith("capuchin/") && !call.owner.startsWith("java/");
    boolean passes =
        List.of(parameters).stream().anyMatch(MethodWeaver::mayCarry)
            || Scope.isShape(call.owner) && !operands.isEmpty();
    if (isFollowed && passes) {
      before(new Snippet().putAside(operands));
      tell("call", operands, false);
    }
    if (Snippet.isPrimitive(result)) {
      Snippet back = new Snippet().clear(shadow);
      after(
          isFollowed
              ? back.ifActive().boxResult(result).hook("result", site()).keep(shadow)
              : back);
    }
  }

  private void leave() {
    if (mayCarry(Type.getReturnType(method.desc))) {
      List<Slot> result = operands(1);
      before(
          new Snippet().putAside(result).ifActive().give(result).hook("leave", sites.ofMethod()));
    }
  }

  private void branch(int operandCount) {
    List<Slot> operands = operands(operandCount);
    before(new Snippet().putAside(operands));
    tell("branch", operands, true);
  }

  /** The operands have been put aside. */
  private void tell(String hook, List<Slot> operands, boolean onlyIfSymbolic) {
    Snippet guard = onlyIfSymbolic ? new Snippet().ifSymbolic(operands) : new Snippet().ifActive();
    before(guard.give(operands).hook(hook, site()));
  }

  /** The result's shadow takes the place of the first operand's, so it passes through a spare. */
  private void produce(String hook, List<Slot> operands, Type result, boolean onlyIfSymbolic) {
    int shadow = shadowOnStack(frame, frame.getStackSize() - operands.size());
    before(new Snippet().putAside(operands));
    Snippet guard = new Snippet().clear(spare);
    (onlyIfSymbolic ? guard.ifSymbolic(operands) : guard.ifActive()).give(operands);
    InsnList all = guard.boxResult(result).hook(hook, site()).keep(spare).done();
    if (Snippet.isPrimitive(result)) {
      all.add(new Snippet().copy(new int[] {spare}, new int[] {shadow}).done());
    }
    code.insert(instruction, all);
  }

  private List<Slot> operands(int count) {
    List<Slot> slots = new ArrayList<>();
    int local = spare + 1;
    for (int place = frame.getStackSize() - count; place < frame.getStackSize(); place++) {
      Type type = frame.getStack(place).getType();
      slots.add(new Slot(type, local, shadowOnStack(frame, place)));
      local += type.getSize();
    }
    return slots;
  }

  private int shadowOnStack(Frame<BasicValue> at, int place) {
    return 2 * locals + IntStream.range(0, place).map(i -> at.getStack(i).getSize()).sum();
  }

  private boolean isOwnOrSuper(String owner) {
    Class<?> type = TracedMethods.resolve(sites.host, owner);
    return type != null && type.isAssignableFrom(sites.host);
  }

  private static Type topOf(Frame<BasicValue> at) {
    return at.getStack(at.getStackSize() - 1).getType();
  }

  private static boolean mayCarry(Type type) {
    return Snippet.isPrimitive(type) || CARRIER.matcher(type.getDescriptor()).matches();
  }

  private int site() {
    return sites.of(instruction, index);
  }

  private void before(Snippet snippet) {
    code.insertBefore(instruction, snippet.done());
  }

  private void after(Snippet snippet) {
    code.insert(instruction, snippet.done());
  }
}
