package capuchin.translate;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import java.lang.reflect.Array;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

/** What dex allows and a class file has no room for. */
public final class LargeCodeTest {
  @Rule public final Toolchain tools = new Toolchain();

  private Class<?> load(String members) throws Exception {
    return tools
        .load(".class public LBig;\n.super Ljava/lang/Object;\n" + members)
        .loadClass("Big");
  }

  private static String repeat(int count, IntFunction<String> code) {
    return IntStream.range(0, count).mapToObj(code).collect(Collectors.joining("\n"));
  }

  private static boolean isSplit(Class<?> type) {
    return Stream.of(type.getDeclaredMethods()).anyMatch(method -> method.isSynthetic());
  }

  @Test
  public void jumpsReachPast32Kilobytes() throws Exception {
    Class<?> big =
        load(
            """
            .method public static run(I)I
            .locals 1
            const/4 v0, 0
            :again
            if-eqz p0, :done
            %s
            add-int/lit8 p0, p0, -1
            goto/32 :again
            :done
            return v0
            .end method
            """
                .formatted("add-int/lit16 v0, v0, 1000\n".repeat(10_000)));
    assertEquals(30_000_000, Calls.outcome(big, "run", 3));
    assertEquals(false, isSplit(big));
  }

  /** Values of every kind, a loop and an exception all cross from part to part. */
  @Test
  public void methodsOver64KilobytesAreSplit() throws Exception {
    Class<?> big =
        load(
            """
            .method public static run([IJFDI)Ljava/lang/String;
            .locals 3
            const/4 v0, 0
            :again
            %s
            :try
            div-int v1, v0, p6
            :end
            .catch Ljava/lang/ArithmeticException; {:try .. :end} :caught
            add-int/lit8 p6, p6, -1
            monitor-enter p0
            add-long/2addr p1, p1
            monitor-exit p0
            %<s
            add-float/2addr p3, p3
            add-double/2addr p4, p4
            goto/32 :again
            :caught
            move-exception v1
            new-instance v2, Ljava/lang/StringBuilder;
            invoke-direct {v2}, Ljava/lang/StringBuilder;-><init>()V
            invoke-virtual {v2, p1, p2}, Ljava/lang/StringBuilder;->append(J)Ljava/lang/StringBuilder;
            invoke-virtual {v2, p3}, Ljava/lang/StringBuilder;->append(F)Ljava/lang/StringBuilder;
            invoke-virtual {v2, p4, p5}, Ljava/lang/StringBuilder;->append(D)Ljava/lang/StringBuilder;
            invoke-virtual {v2, v1}, Ljava/lang/StringBuilder;->append(Ljava/lang/Object;)Ljava/lang/StringBuilder;
            invoke-virtual {v2}, Ljava/lang/Object;->toString()Ljava/lang/String;
            move-result-object v2
            return-object v2
            .end method
            """
                .formatted(
                    "aget v1, p0, v0\nadd-int/lit8 v1, v1, 1\naput v1, p0, v0\n".repeat(6000)));
    int[] counter = {0};
    assertEquals(
        "126.01.0java.lang.ArithmeticException: / by zero",
        Calls.outcome(big, "run", counter, 3L, 1.5f, 0.25, 2));
    assertArrayEquals(new int[] {5 * 6000}, counter);
    assertEquals("throws NullPointerException", Calls.outcome(big, "run", null, 0L, 0f, 0d, 0));
    assertTrue(isSplit(big));
  }

  @Test
  public void aMonitorStaysHeldFromPartToPart() throws Exception {
    Class<?> big =
        load(
            """
            .method public static run([I)Z
            .locals 2
            const/4 v0, 0
            monitor-enter p0
            :try
            %s
            invoke-static {p0}, Ljava/lang/Thread;->holdsLock(Ljava/lang/Object;)Z
            move-result v1
            :end
            .catchall {:try .. :end} :failed
            monitor-exit p0
            return v1
            :failed
            move-exception v1
            monitor-exit p0
            throw v1
            .end method
            """
                .formatted(
                    "aget v1, p0, v0\nadd-int/lit8 v1, v1, 1\naput v1, p0, v0\n".repeat(9000)));
    int[] counter = {0};
    assertEquals(true, Calls.outcome(big, "run", counter));
    assertArrayEquals(new int[] {9000}, counter);
    assertEquals(false, Thread.holdsLock(counter));
    assertEquals("throws ArrayIndexOutOfBoundsException", Calls.outcome(big, "run", new int[0]));
    assertEquals("throws NullPointerException", Calls.outcome(big, "run", (Object) null));
    assertTrue(isSplit(big));
  }

  /** As in a set of icons, which fills thousands of registers before it reads any. */
  @Test
  public void allRegistersMayBeLiveAtOnce() throws Exception {
    int count = 65_000;
    Class<?> big =
        load(
            """
            .method public static run(I)I
            .locals %d
            move/from16 v0, p0
            %s
            %s
            return v0
            .end method
            """
                .formatted(
                    count + 2,
                    repeat(count, i -> "add-int/lit8 v0, v0, 3\nmove/16 v%d, v0".formatted(i + 2)),
                    repeat(
                        count, i -> "move/from16 v1, v%d\nxor-int/2addr v0, v1".formatted(i + 2))));
    int expected =
        IntStream.rangeClosed(1, count).map(i -> 7 + 3 * i).reduce(7 + 3 * count, (a, b) -> a ^ b);
    assertEquals(expected, Calls.outcome(big, "run", 7));
  }

  @Test
  public void aSwitchMayBeLongerThanAMethod() throws Exception {
    int count = 12_000;
    Class<?> big =
        load(
            """
            .method public static run(I)I
            .locals 1
            sparse-switch p0, :table
            const/4 v0, -1
            return v0
            %s
            :table
            .sparse-switch
            %s
            .end sparse-switch
            .end method
            """
                .formatted(
                    repeat(count, i -> ":case%d\nconst v0, %<d\nreturn v0".formatted(i)),
                    repeat(count, i -> "%d -> :case%d".formatted(5 * i, i))));
    for (int key = -1; key <= 5 * count; key += 7) {
      assertEquals(key % 5 == 0 ? key / 5 : -1, Calls.outcome(big, "run", key));
    }
  }

  @Test
  public void thousandsOfTryBlocksEachKeepTheirHandler() throws Exception {
    int count = 4000;
    IntFunction<String> attempt =
        i ->
            """
            add-int/lit16 v1, p0, -%d
            :try%<d
            div-int v1, p0, v1
            :end%<d
            .catch Ljava/lang/ArithmeticException; {:try%<d .. :end%<d} :caught%<d
            """
                .formatted(i + 1);
    Class<?> big =
        load(
            ".method public static run(I)I\n.locals 2\n%s\nreturn p0\n%s\n.end method"
                .formatted(
                    repeat(count, attempt),
                    repeat(count, i -> ":caught%d\nconst v0, -%<d\nreturn v0".formatted(i + 1))));
    for (int zeroAt : new int[] {1, 2, count / 2, count}) {
      assertEquals(-zeroAt, Calls.outcome(big, "run", zeroAt));
    }
    assertEquals(count + 1, Calls.outcome(big, "run", count + 1));
  }

  /** Both write final fields, and the constructor calls its superclass's in its last part. */
  @Test
  public void initialisersAreSplitTooAndCallsMayHave255Arguments() throws Exception {
    String counts = "add-int/lit16 v0, v0, 1000\n".repeat(20_000);
    Class<?> big =
        load(
            """
            .field public static final SUM:I
            .field public final sum:I
            .method static constructor <clinit>()V
            .locals 255
            const/4 v0, 0
            %s
            %s
            invoke-static/range {v0 .. v254}, LBig;->last(%s)I
            move-result v0
            sput v0, LBig;->SUM:I
            return-void
            .end method
            .method public constructor <init>(I)V
            .locals 1
            move v0, p1
            %1$s
            invoke-direct {p0}, Ljava/lang/Object;-><init>()V
            iput v0, p0, LBig;->sum:I
            return-void
            .end method
            .method static last(%3$s)I
            .locals 1
            move/from16 v0, p254
            %1$s
            return v0
            .end method
            """
                .formatted(
                    counts,
                    repeat(254, i -> "add-int/lit8 v%d, v%d, 1".formatted(i + 1, i)),
                    "I".repeat(255)));
    assertEquals(40_000_254, big.getField("SUM").get(null));
    assertEquals(20_000_005, big.getField("sum").get(big.getConstructor(int.class).newInstance(5)));
    assertTrue(isSplit(big));
  }

  @Test
  public void stringsMayBeLongerThan65535Bytes() throws Exception {
    Class<?> big =
        load(
            """
            .field public static final TEXT:Ljava/lang/String; = "%s"
            .method public static run()Ljava/lang/String;
            .locals 1
            const-string v0, "%<s"
            return-object v0
            .end method
            """
                .formatted("a\\u20ac\\u0000\\ud83d\\ude00".repeat(12_000)));
    String expected = "a\u20ac\0\ud83d\ude00".repeat(12_000).intern();
    assertSame(expected, Calls.outcome(big, "run"));
    assertSame(expected, big.getField("TEXT").get(null));
  }

  @Test
  public void constantsMayOutnumberThePool() throws Exception {
    int each = 1000;
    int methods = 18; // A string and a double take four of the 65,535 slots.
    IntFunction<String> store =
        i ->
            """
            const v0, %d
            const-string v1, "\\u00e9%<d"
            aput-object v1, p0, v0
            const-wide v1, %dL
            aput-wide v1, p1, v0
            """
                .formatted(i, i * 0x9e3779b97f4a7c15L);
    Class<?> big =
        load(
            repeat(
                methods,
                m ->
                    ".method public static run%d([Ljava/lang/String;[D)V\n.locals 3\n%s\nreturn-void\n.end method"
                        .formatted(m, repeat(each, i -> store.apply(m * each + i)))));
    String[] strings = new String[methods * each];
    double[] numbers = new double[methods * each];
    for (int m = 0; m < methods; m++) {
      assertEquals(null, Calls.outcome(big, "run" + m, strings, numbers));
    }
    for (int i = 0; i < strings.length; i++) {
      assertSame(("\u00e9" + i).intern(), strings[i]);
      assertEquals(i * 0x9e3779b97f4a7c15L, Double.doubleToRawLongBits(numbers[i]));
    }
  }

  private record Element(Class<?> type, int width, String suffix) {
    long[] data() {
      long[] data = new Random(width).longs(50_000 / width).toArray();
      for (int i = 0; i < data.length; i++) {
        data[i] = type == boolean.class ? data[i] & 1 : data[i] >> (64 - 8 * width);
      }
      return data;
    }

    String method() {
      long[] data = data();
      return """
      .method public static %s([%s)V
      .locals 0
      fill-array-data p0, :data
      return-void
      :data
      .array-data %d
      %s
      .end array-data
      .end method
      """
          .formatted(
              type + "s",
              type.descriptorString(),
              width,
              repeat(data.length, i -> data[i] + suffix));
    }
  }

  private static long bitsOf(Object value) {
    return switch (value) {
      case Boolean flag -> flag ? 1 : 0;
      case Character letter -> (short) letter.charValue();
      case Float number -> Float.floatToRawIntBits(number);
      case Double number -> Double.doubleToRawLongBits(number);
      default -> ((Number) value).longValue();
    };
  }

  @Test
  public void arrayDataMayBeLarge() throws Exception {
    Element[] elements = {
      new Element(boolean.class, 1, "t"), new Element(byte.class, 1, "t"),
      new Element(char.class, 2, "s"), new Element(short.class, 2, "s"),
      new Element(int.class, 4, ""), new Element(float.class, 4, ""),
      new Element(long.class, 8, "L"), new Element(double.class, 8, "L")
    };
    Class<?> big = load(repeat(elements.length, i -> elements[i].method()));
    for (Element element : elements) {
      long[] data = element.data();
      Object array = Array.newInstance(element.type(), data.length);
      assertEquals(null, Calls.outcome(big, element.type() + "s", array));
      assertArrayEquals(
          data,
          IntStream.range(0, data.length).mapToLong(i -> bitsOf(Array.get(array, i))).toArray());
    }
    int[] tooShort = new int[12_499];
    assertEquals("throws ArrayIndexOutOfBoundsException", Calls.outcome(big, "ints", tooShort));
    assertArrayEquals(new int[tooShort.length], tooShort);
  }
}
