package capuchin.runtime.libcore;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import android.system.ErrnoException;
import capuchin.hidden.Reflect;
import capuchin.jvm.libcore.HiddenMembers;
import capuchin.system.binder.Refusal;
import java.io.FileDescriptor;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Calls the host's C library, for the system calls on descriptors that Java has no form of. */
public final class Libc {
  private static final int MAX_ARGUMENTS = 4;
  private static final Linker LINKER = Linker.nativeLinker();

  /** Integers and pointers travel in the same registers, so one signature serves all functions. */
  @SuppressWarnings("restricted")
  private static final MethodHandle CALL =
      LINKER.downcallHandle(
          FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
          Linker.Option.captureCallState("errno"));

  private Libc() {}

  /** Calls a function that returns an {@code int}. */
  public static int call(String function, Object... arguments) throws ErrnoException {
    return (int) callLong(function, arguments);
  }

  /** Arguments are numbers, strings, descriptors or memory. A result of -1 is thrown. */
  public static long callLong(String function, Object... arguments) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      long[] words = new long[MAX_ARGUMENTS];
      for (int i = 0; i < arguments.length; i++) {
        words[i] = wordOf(arguments[i], arena);
      }
      MemorySegment errno = arena.allocate(Linker.Option.captureStateLayout());
      long result = invoke(LINKER.defaultLookup().findOrThrow(function), errno, words);
      if ((int) result == -1) {
        throw Refusal.of(new ErrnoException(function, errno.get(JAVA_INT, 0)));
      }
      return result;
    }
  }

  private static long invoke(MemorySegment function, MemorySegment errno, long[] words) {
    try {
      return (long) CALL.invokeExact(function, errno, words[0], words[1], words[2], words[3]);
    } catch (Throwable e) {
      throw Reflect.<RuntimeException>unchecked(e);
    }
  }

  private static long wordOf(Object argument, Arena arena) {
    return switch (argument) {
      case null -> throw Refusal.of(new NullPointerException("null argument of a system call"));
      case String text -> arena.allocateFrom(text).address();
      case FileDescriptor descriptor -> HiddenMembers.getInt(descriptor);
      case MemorySegment memory -> memory.address();
      default -> ((Number) argument).longValue();
    };
  }
}
