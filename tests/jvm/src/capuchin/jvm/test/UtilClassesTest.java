package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;

import capuchin.jvm.Phone;
import capuchin.jvm.libcore.HiddenMembers;
import capuchin.jvm.libcore.UtilClasses;
import java.io.FileDescriptor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.Currency;
import java.util.IllegalFormatException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.junit.Rule;
import org.junit.Test;

public final class UtilClassesTest {
  @Rule public final App app = new App();

  private static void whileAt(String element, Consumer<List<String>> change) {
    List<String> list = new ArrayList<>(List.of("b", "a", "c"));
    for (String each : list) {
      if (each.equals(element)) {
        change.accept(list);
      }
    }
  }

  @Test
  public void anArrayListsIteratorRemembersTheSize() {
    app.onMain(
        () -> {
          whileAt("c", list -> list.remove("c"));
          whileAt("c", list -> list.add("d"));
          assertThrows(
              ConcurrentModificationException.class, () -> whileAt("a", list -> list.remove("a")));
        });
  }

  @Test
  public void oldAppsMaySortWhileTheyIterate() {
    Phone.setTargetSdk(25);
    app.onMain(
        () ->
            whileAt(
                "b",
                list -> {
                  UtilClasses.sort(list);
                  assertEquals(List.of("a", "b", "c"), list);
                }));
    Phone.setTargetSdk(26);
    app.onMain(
        () ->
            assertThrows(
                ConcurrentModificationException.class, () -> whileAt("b", UtilClasses::sort)));
  }

  @Test
  public void oldAppsGetATypedArrayFromAsList() {
    Phone.setTargetSdk(34);
    assertEquals(String[].class, app.call(() -> Arrays.asList("a").toArray()).getClass());
    Phone.setTargetSdk(35);
    assertEquals(Object[].class, app.call(() -> Arrays.asList("a").toArray()).getClass());
  }

  @Test
  public void oldAppsMayFormatArgumentZero() {
    Phone.setTargetSdk(34);
    assertEquals("a %0$s", app.call(() -> String.format("%0$s %%0$s", "a")));
    Phone.setTargetSdk(35);
    app.onMain(() -> assertThrows(IllegalFormatException.class, () -> String.format("%0$s", "a")));
  }

  @Test
  public void aPoolsCoreSizeMayPassItsMaximum() {
    ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
    UtilClasses.setCorePoolSize(pool, 3);
    assertEquals(List.of(3, 1), List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize()));
  }

  @Test
  public void anyThreeLettersAreACurrency() {
    assertSame(Currency.getInstance("EUR"), UtilClasses.getCurrency("eur"));
    assertSame(UtilClasses.getCurrency("BTC"), UtilClasses.getCurrency("BTC"));
    assertEquals("BTC", UtilClasses.getCurrency("BTC").getSymbol());
    assertThrows(IllegalArgumentException.class, () -> UtilClasses.getCurrency(""));
  }

  @Test
  public void hiddenMembersWork() {
    LinkedHashMap<String, Integer> recent = new LinkedHashMap<>(4, 1, true);
    assertNull(HiddenMembers.eldest(recent));
    recent.put("a", 1);
    recent.put("b", 2);
    recent.get("a");
    assertEquals("b", HiddenMembers.eldest(recent).getKey());

    FileDescriptor descriptor = new FileDescriptor();
    HiddenMembers.setInt(descriptor, 77);
    assertEquals(77, HiddenMembers.getInt(HiddenMembers.release(descriptor)));
    assertFalse(descriptor.valid());
    assertEquals("GMT-03:30", HiddenMembers.createGmtOffsetString(true, true, -12_600_000));
  }
}
