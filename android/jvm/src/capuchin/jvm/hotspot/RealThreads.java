package capuchin.jvm.hotspot;

import java.io.FileInputStream;
import java.io.IOException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import jdk.internal.misc.Unsafe;
import jdk.internal.misc.VM;
import sun.nio.ch.Interruptible;

/** Threads as the JVM and the kernel see them, below the patches and the app's overrides. */
public final class RealThreads {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long VM_THREAD = UNSAFE.objectFieldOffset(Thread.class, "eetop");
  private static final long HOLDER = UNSAFE.objectFieldOffset(Thread.class, "holder");
  private static final long CHANNEL = UNSAFE.objectFieldOffset(Thread.class, "nioBlocker");
  private static final long OWN_HANDLER =
      UNSAFE.objectFieldOffset(Thread.class, "uncaughtExceptionHandler");
  private static final long STATUS =
      UNSAFE.objectFieldOffset(Fields.of("java.lang.Thread$FieldHolder", "threadStatus"));
  private static final long OS_THREAD = VmStructs.offsetOf("_osthread", "Thread", "JavaThread");
  private static final long KERNEL_ID = VmStructs.offsetOf("_thread_id", "OSThread");
  private static final Consumer<Thread> START = privateMethod("start0");
  private static final Consumer<Thread> INTERRUPT = privateMethod("setInterrupt");

  /** Enough of a task's stat file to hold its id, its name and its state. */
  private static final int STAT_PREFIX_BYTES = 40;

  private RealThreads() {}

  public static void start(Thread thread) {
    START.accept(thread);
  }

  /** For a thread that the app was told has started. Without it, all would wait for ever. */
  public static void startOrHalt(Thread thread) {
    try {
      start(thread);
    } catch (OutOfMemoryError e) {
      System.err.println("The worker has no memory left for a thread.");
      halt();
    }
  }

  /** {@code Runtime.halt} would end only the app's process. */
  private static void halt() {
    try {
      trustedLookup()
          .findStatic(
              Class.forName("java.lang.Shutdown"),
              "halt0",
              MethodType.methodType(void.class, int.class))
          .invokeExact(1);
    } catch (Throwable e) {
      throw new LinkageError("cannot halt this JDK", e);
    }
  }

  private static MethodHandles.Lookup trustedLookup() {
    return Fields.getStatic(
        MethodHandles.Lookup.class.getName(), "IMPL_LOOKUP", MethodHandles.Lookup.class);
  }

  public static void interrupt(Thread thread) {
    INTERRUPT.accept(thread);
  }

  /** Also closes the channel that the thread is blocked in, if any. */
  public static void interruptWithChannel(Thread thread) {
    interrupt(thread);
    if (UNSAFE.getReferenceVolatile(thread, CHANNEL) instanceof Interruptible channel) {
      channel.interrupt(thread);
      channel.postInterrupt();
    }
  }

  /** Parks in real time; zero means no timeout. */
  public static void park(long nanos) {
    UNSAFE.park(false, nanos);
  }

  /** Does nothing for null. */
  public static void unpark(Thread thread) {
    if (thread != null) {
      UNSAFE.unpark(thread);
    }
  }

  public static Thread.State state(Thread thread) {
    return VM.toThreadState(UNSAFE.getIntVolatile(UNSAFE.getReference(thread, HOLDER), STATUS));
  }

  /** The handler that was set on the thread itself, or null. */
  public static Thread.UncaughtExceptionHandler ownHandler(Thread thread) {
    return (Thread.UncaughtExceptionHandler) UNSAFE.getReferenceVolatile(thread, OWN_HANDLER);
  }

  /** The kernel's id of a started thread. The caller must keep the thread from ending. */
  public static int kernelId(Thread thread) {
    return UNSAFE.getInt(UNSAFE.getLong(vmThread(thread) + OS_THREAD) + KERNEL_ID);
  }

  /**
   * Whether the kernel has the thread waiting for an event, as opposed to waiting for a core or a
   * disk. A thread that cannot be looked up counts as asleep, so that no one waits for it.
   */
  public static boolean isAsleep(int kernelId) {
    try (FileInputStream stat = new FileInputStream("/proc/self/task/" + kernelId + "/stat")) {
      String text = new String(stat.readNBytes(STAT_PREFIX_BYTES), StandardCharsets.ISO_8859_1);
      return text.startsWith(") S", text.lastIndexOf(')'));
    } catch (IOException e) {
      return true;
    }
  }

  /** The address of HotSpot's JavaThread. */
  static long vmThread(Thread thread) {
    return UNSAFE.getLongVolatile(thread, VM_THREAD);
  }

  /**
   * Makes a class that calls the method directly. A method handle will not do: now and then a call
   * of one takes locks inside the JDK, and the scheduler calls these while it holds its own.
   */
  @SuppressWarnings("unchecked")
  private static Consumer<Thread> privateMethod(String name) {
    MethodHandles.Lookup insideThread = trustedLookup().in(Thread.class);
    try {
      MethodHandle method =
          insideThread.findVirtual(Thread.class, name, MethodType.methodType(void.class));
      return (Consumer<Thread>)
          LambdaMetafactory.metafactory(
                  insideThread,
                  "accept",
                  MethodType.methodType(Consumer.class),
                  method.type().erase(),
                  method,
                  method.type())
              .getTarget()
              .invokeExact();
    } catch (Throwable e) {
      throw new LinkageError("cannot reach Thread." + name + " in this JDK", e);
    }
  }
}
