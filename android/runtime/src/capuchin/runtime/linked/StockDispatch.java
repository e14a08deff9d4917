package capuchin.runtime.linked;

import capuchin.hidden.Reflect;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.robolectric.android.AndroidSdkShadowMatcher;
import org.robolectric.internal.bytecode.Interceptors;
import org.robolectric.internal.bytecode.RobolectricInternals;
import org.robolectric.internal.bytecode.ShadowInvalidator;
import org.robolectric.internal.bytecode.ShadowMap;
import org.robolectric.internal.bytecode.ShadowWrangler;

/** Robolectric's own dispatch to shadows, which the stock runtime has in place of direct calls. */
public final class StockDispatch {
  private StockDispatch() {}

  /** Call it before any of the framework's code runs. */
  public static void install(int apiLevel) throws IOException {
    ShadowMap.Builder shadows = new ShadowMap.Builder();
    ClassLoader loader = StockDispatch.class.getClassLoader();
    try (InputStream in = StockDispatch.class.getResourceAsStream("stock-shadows.txt")) {
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
        String[] names = line.split(" ");
        // By name, so that no picker asks for the configuration of a test runner.
        Reflect.call(shadows, "addShadowClass", names[0], names[1], false);
      }
    }
    Reflect.set(RobolectricInternals.class, "classLoader", loader);
    Reflect.set(RobolectricInternals.class, "shadowInvalidator", new ShadowInvalidator());
    Reflect.set(
        RobolectricInternals.class,
        "classHandler",
        new ShadowWrangler(
            shadows.build(), new AndroidSdkShadowMatcher(apiLevel), new Interceptors(), List.of()));
  }
}
