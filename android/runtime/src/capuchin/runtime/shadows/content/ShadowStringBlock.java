package capuchin.runtime.shadows.content;

import android.app.ActivityThread;
import android.content.res.StringBlock;
import capuchin.runtime.shadows.Originals;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/**
 * Lets styled strings be read at install. Some styles ask the application for the screen's density,
 * and there is no application yet.
 */
@Implements(value = StringBlock.class, callNativeMethodsByDefault = true)
public final class ShadowStringBlock {
  @RealObject private StringBlock block;

  @Implementation
  public CharSequence applyStyles(
      String text,
      int[] styles,
      @ClassName("android.content.res.StringBlock$StyleIDs") Object ids) {
    return ActivityThread.currentApplication() == null
        ? text
        : Originals.call(StringBlock.class, block, "applyStyles", text, styles, ids);
  }
}
