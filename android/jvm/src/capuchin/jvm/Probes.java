package capuchin.jvm;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;

/** Coverage: one byte for each probe, in a file that the engine maps too. */
public final class Probes {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  /** Address space only: the kernel gives it pages when they are touched. */
  private static final long MAX_PROBES = 64L << 20;

  private static final long DISCARDED = UNSAFE.allocateMemory(MAX_PROBES);

  /** The stamp of the processes that no longer have one of their own. */
  private static final byte EARLIER = 1;

  private static long mapped = DISCARDED;
  private static long half;
  private static long offset;
  private static long target = DISCARDED;
  private static byte stamp = EARLIER;

  private Probes() {}

  /**
   * Maps the whole file for the life of the JVM. It has two halves with a byte for every probe, and
   * then the latest stamp, from which a worker's replacement goes on.
   */
  public static void map(Path file) throws IOException {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      if (channel.size() / 2 > MAX_PROBES) {
        throw new IOException(file + " has more than " + MAX_PROBES + " probes");
      }
      MemorySegment bytes =
          channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size(), Arena.global());
      mapped = bytes.address();
      half = (channel.size() - 1) / 2;
      target = mapped;
    }
    stamp = (byte) Math.max(EARLIER, Byte.toUnsignedInt(UNSAFE.getByte(mapped + 2 * half)));
  }

  /** What the probes of the latest process hold, so that blame can tell what it has run. */
  public static int stamp() {
    return Byte.toUnsignedInt(stamp);
  }

  static void startProcess() {
    if (stamp() == 255) {
      reuseStamps();
    }
    UNSAFE.putByte(mapped + 2 * half, ++stamp);
  }

  private static void reuseStamps() {
    for (long probe = mapped; probe < mapped + 2 * half; probe++) {
      if (UNSAFE.getByte(probe) != 0) {
        UNSAFE.putByte(probe, EARLIER);
      }
    }
    stamp = EARLIER;
  }

  /** While it is set, hits go to the file's second half. */
  public static void keepApart(boolean apart) {
    offset = apart ? half : 0;
    setRecording(true);
  }

  /** Unchecked, for speed: the translator numbers the probes and the engine sizes the file. */
  @ForceInline
  public static void hit(int probe) {
    UNSAFE.putByte(null, target + probe, stamp);
  }

  /** Handlers that run only because a killed thread unwinds are not coverage. */
  static void setRecording(boolean recording) {
    target = recording ? mapped + offset : DISCARDED;
  }
}
