package capuchin.runtime.shadows.graphics;

import android.content.ClipData;
import android.content.Context;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.HardwareRenderer;
import android.graphics.PathIterator;
import android.graphics.Picture;
import android.graphics.Rect;
import android.graphics.RenderNode;
import android.graphics.Typeface;
import android.graphics.animation.RenderNodeAnimator;
import android.graphics.drawable.AnimatedVectorDrawable;
import android.os.Handler;
import android.os.Parcel;
import android.os.SharedMemory;
import android.view.Surface;
import android.view.SurfaceControl;
import android.view.SurfaceSession;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.animation.AnimationUtils;
import android.window.SurfaceSyncGroup;
import capuchin.hidden.Reflect;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.runtime.shadows.Originals;
import capuchin.runtime.shadows.PinnedArrays;
import java.io.File;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/**
 * Draws views into display lists, since apps do work in {@code onDraw}. No pixel is computed until
 * a screenshot is taken.
 */
public final class DrawingShadows {
  private DrawingShadows() {}

  @Implements(ViewRootImpl.class)
  public static final class ShadowViewRootImpl {
    @RealObject private ViewRootImpl root;

    @Implementation
    public boolean draw(boolean everything, SurfaceSyncGroup sync, boolean syncBuffer) {
      View view = root.getView();
      Reflect.call(view.getViewTreeObserver(), "dispatchOnDraw");
      Rect pending = Reflect.get(root, "mDirty");
      Rect dirty =
          everything ? new Rect(0, 0, view.getWidth(), view.getHeight()) : new Rect(pending);
      pending.setEmpty();
      Reflect.set(
          Reflect.get(root, "mAttachInfo"),
          "mDrawingTime",
          AnimationUtils.currentAnimationTimeMillis());
      if (view.canHaveDisplayList()) {
        view.updateDisplayListIfDirty();
      } else if (!dirty.isEmpty()) {
        Picture discarded = new Picture();
        Canvas canvas = discarded.beginRecording(view.getWidth(), view.getHeight());
        canvas.clipRect(dirty);
        view.draw(canvas);
        discarded.close();
      }
      return false;
    }

    /** There is no compositor to wait for. */
    @Implementation
    public static void createSyncIfNeeded() {}

    @Implementation
    public static void updateBlastSurfaceIfNeeded() {}

    @Implementation
    public static void playSoundEffect(int effect) {}

    /** From Android 17 a window makes its own surface. Here none gets one. */
    @Implementation(minSdk = 37)
    public static int updateSurfaceControl(int visibility) {
      return 0;
    }
  }

  @Implements(View.class)
  public static final class ShadowView {
    /** Fading them costs frames. A view that has none which fade answers the same. */
    @Implementation
    public static boolean awakenScrollBars(int startDelay, boolean invalidate) {
      return false;
    }

    @Filter(order = Filter.Order.BEFORE)
    public static void startDragAndDrop(
        ClipData data, View.DragShadowBuilder shadow, Object state, int flags) {
      Limits.record(LimitKind.DRAG_AND_DROP);
    }
  }

  @Implements(SurfaceControl.class)
  public static final class ShadowSurfaceControl {
    @Implementation
    public static void checkNotReleased() {}

    @Implementation
    public static long nativeCreate(
        SurfaceSession session,
        String name,
        int width,
        int height,
        int format,
        int flags,
        long parent,
        Parcel metadata) {
      throw Limits.mark(new Surface.OutOfResourcesException(name), LimitKind.SURFACE_LAYER);
    }
  }

  @Implements(value = HardwareRenderer.class, callNativeMethodsByDefault = true)
  public static final class ShadowHardwareRenderer {
    @Implementation(maxSdk = 36)
    public static void preload() {}

    /** The id of the render thread, of which there is none yet. */
    @Implementation(methodName = "preload", minSdk = 37)
    public static int preloadThread() {
      return 0;
    }

    @Implementation
    public static void setupDiskCache(File folder) {}

    @Implementation
    public static void nSetSurfaceControl(long renderer, long surface) {}

    @Implementation
    public static void nNotifyFramePending(long renderer) {}

    @Implementation
    public static void nAddObserver(long renderer, long observer) {}

    @Implementation
    public static void nRemoveObserver(long renderer, long observer) {}

    @Implementation
    public static void nRegisterAnimatingRenderNode(long root, long node) {}

    @Implementation
    public static void nRegisterVectorDrawableAnimator(long root, long animator) {}

    @Implementation
    public static Bitmap createHardwareBitmap(RenderNode node, int width, int height) {
      return Rasterizer.draw(node, width, height).copy(Bitmap.Config.HARDWARE, false);
    }
  }

  /** It tells the render thread about the GPU's display, and keeps a context for good. */
  @Implements(className = "android.graphics.HardwareRenderer$ProcessInitializer")
  public static final class ShadowRendererInitializer {
    @Implementation
    public static void setContext(Context context) {}

    @Implementation
    public static void init(long renderer) {}
  }

  @Implements(value = RenderNode.class, callNativeMethodsByDefault = true)
  public static final class ShadowRenderNode {
    @Implementation
    public static void nAddAnimator(long node, long animator) {}
  }

  /** On a phone the render thread runs these. Here they only take their time. */
  @Implements(value = RenderNodeAnimator.class, callNativeMethodsByDefault = true)
  public static final class ShadowRenderNodeAnimator {
    @RealObject private RenderNodeAnimator animator;
    private final Runnable finish = () -> Reflect.call(animator, "onFinished");

    @Implementation
    public static void nStart(long animator) {}

    @Implementation
    public static void nEnd(long animator) {}

    @Filter(order = Filter.Order.BEFORE)
    public void moveToRunningState() {
      handler().postDelayed(finish, animator.getDuration());
    }

    @Filter(order = Filter.Order.AFTER)
    public void end() {
      if (animator.isRunning()) {
        handler().removeCallbacks(finish);
        handler().post(finish);
      }
    }

    private Handler handler() {
      Handler handler = Reflect.get(animator, "mHandler");
      return handler != null ? handler : Handler.getMain();
    }
  }

  /** The same for animated vectors, so an endless spinner leaves the main thread quiet. */
  @Implements(
      className = "android.graphics.drawable.AnimatedVectorDrawable$VectorDrawableAnimatorRT")
  public static final class ShadowVectorAnimator {
    private static final long USUAL_MILLIS = 200;

    @RealObject private Object animator;

    @Filter(order = Filter.Order.AFTER)
    public void startAnimation() {
      finishLater(Reflect.<Boolean>get(animator, "mIsInfinite") ? -1 : USUAL_MILLIS);
    }

    @Filter(order = Filter.Order.AFTER)
    public void reverseAnimation() {
      finishLater(USUAL_MILLIS);
    }

    @Filter(order = Filter.Order.AFTER)
    public void endAnimation() {
      finishLater(0);
    }

    private void finishLater(long millis) {
      int run = Reflect.<Integer>get(animator, "mLastListenerId");
      if (millis >= 0) {
        Handler.getMain().postDelayed(() -> Reflect.call(animator, "onAnimationEnd", run), millis);
      }
    }
  }

  @Implements(value = AnimatedVectorDrawable.class, callNativeMethodsByDefault = true)
  public static final class ShadowAnimatedVectorDrawable {
    private static final String ANIMATOR =
        "android.graphics.drawable.AnimatedVectorDrawable$VectorDrawableAnimatorRT";

    @Implementation
    public static void nStart(long set, @ClassName(ANIMATOR) Object listener, int run) {}

    @Implementation
    public static void nReverse(long set, @ClassName(ANIMATOR) Object listener, int run) {}
  }

  @Implements(value = Typeface.class, callNativeMethodsByDefault = true)
  public static final class ShadowTypeface {
    /** The host library loads this class before its native methods are bound, so this waits. */
    @Implementation(methodName = "__staticInitializer__")
    public static void deferStaticInitializer() {}

    /** The fonts are loaded at boot, for all processes. */
    @Implementation
    public static void setSystemFontMap(SharedMemory fonts) {}
  }

  @Implements(value = PathIterator.class, callNativeMethodsByDefault = true)
  public static final class ShadowPathIterator {
    private static final int POINT_BYTES = 8 * Float.BYTES;

    /** The host library loads this class before its native methods are bound, so this waits. */
    @Implementation(methodName = "__staticInitializer__")
    public static void deferStaticInitializer() {}

    @Implementation
    public static int nNext(long iterator, long outPoints) {
      synchronized (PinnedArrays.class) {
        long points = PinnedArrays.scratch(POINT_BYTES);
        int verb =
            Originals.call(PathIterator.class, PathIterator.class, "nNext", iterator, points);
        PinnedArrays.copyOut(points, outPoints, POINT_BYTES);
        return verb;
      }
    }
  }
}
