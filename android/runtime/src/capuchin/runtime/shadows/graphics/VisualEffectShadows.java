package capuchin.runtime.shadows.graphics;

import android.graphics.Canvas;
import android.graphics.drawable.RippleDrawable;
import android.widget.AbsListView;
import android.widget.Magnifier;
import capuchin.hidden.Reflect;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Turns off brief visual effects. They cost frames, and no app depends on them. */
public final class VisualEffectShadows {
  private VisualEffectShadows() {}

  /** A cursor that blinks would keep every screen with a text field from ever being quiet. */
  @Implements(className = "android.widget.Editor$Blink")
  public static final class ShadowCursorBlink {
    @Implementation
    public static void run() {}
  }

  @Implements(RippleDrawable.class)
  public static final class ShadowRippleDrawable {
    @RealObject private RippleDrawable ripple;

    @Implementation
    public static void setRippleActive(boolean active) {}

    @Implementation
    public static void setBackgroundActive(
        boolean hovered, boolean focused, boolean pressed, boolean windowFocused) {}

    @Implementation
    public void draw(Canvas canvas) {
      Reflect.call(ripple, "drawContent", canvas);
    }
  }

  @Implements(Magnifier.class)
  public static final class ShadowMagnifier {
    @Implementation
    public static void show(float sourceX, float sourceY, float x, float y) {}
  }

  @Implements(AbsListView.class)
  public static final class ShadowAbsListView {
    /** It would draw each row into a bitmap. With hardware drawing, Android has none either. */
    @Implementation
    public static void createScrollingCache() {}
  }
}
