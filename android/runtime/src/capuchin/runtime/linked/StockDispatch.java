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
      for (String name : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
        shadows.addShadowClasses(Class.forName(name, false, loader));
      }
    } catch (ClassNotFoundException e) {
      throw new LinkageError("a shadow is missing", e);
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
