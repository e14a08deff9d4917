package capuchin.runtime.shadows.media;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Rect;
import android.graphics.SurfaceTexture;
import android.graphics.TextureLayer;
import android.util.AttributeSet;
import android.util.Log;
import android.view.SurfaceControl;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import android.view.TextureView;
import capuchin.hidden.Reflect;
import capuchin.jvm.Limits;
import capuchin.runtime.media.CanvasSurface;
import java.lang.ref.WeakReference;
import java.util.function.Consumer;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** The views that have a surface of their own, on a phone without a compositor. */
public final class SurfaceShadows {
  private SurfaceShadows() {}

  @Implements(SurfaceView.class)
  public static final class ShadowSurfaceView {
    @RealObject private SurfaceView view;
    private final CanvasSurface surface = new CanvasSurface();
    private boolean created;
    private int format;

    /** All other constructors end in this one. */
    @Filter(order = Filter.Order.AFTER, methodName = "__constructor__")
    public void construct(
        Context context, AttributeSet attributes, int style, int defaults, boolean noBackground) {
      Reflect.set(view, "mSurface", surface);
    }

    @Implementation
    public void updateSurface() {
      if (!is("mHaveFrame")) {
        return;
      }
      boolean wanted =
          is("mAttachedToWindow")
              && is("mViewVisibility")
              && is("mWindowVisibility")
              && !Reflect.<Boolean>get(view.getViewRootImpl(), "mStopped");
      int wantedFormat = Reflect.get(view, "mRequestedFormat");
      try {
        if (created && (!wanted || format != wantedFormat)) {
          destroy();
        }
        if (wanted) {
          format = wantedFormat;
          createOrResize();
        }
      } catch (RuntimeException e) {
        // Android's SurfaceView also only logs what its callbacks throw.
        Log.e("SurfaceView", "Exception configuring surface", e);
      }
    }

    @Implementation
    public void releaseSurfaces(boolean withPackage) {
      surface.release();
      Reflect.set(view, "mSurfaceControl", null);
    }

    @Filter(order = Filter.Order.BEFORE)
    public void dispatchDraw(Canvas canvas) {
      // What the view draws itself lies over its surface, and has been drawn by now.
      if (created && view.willNotDraw()) {
        if (!view.isZOrderedOnTop() && view.getBackground() == null) {
          int saved = canvas.save();
          canvas.clipRect(0, 0, view.getWidth(), view.getHeight());
          canvas.drawColor(Color.BLACK);
          canvas.restoreToCount(saved);
        }
        surface.showOn(canvas, view.getWidth(), view.getHeight());
      }
    }

    private void createOrResize() {
      int width = requested("mRequestedWidth", view.getWidth());
      int height = requested("mRequestedHeight", view.getHeight());
      Rect frame = Reflect.get(view, "mSurfaceFrame");
      if (created && frame.width() == width && frame.height() == height) {
        return;
      }
      frame.set(0, 0, width, height);
      surface.allocate(width, height);
      view.invalidate();
      SurfaceHolder holder = view.getHolder();
      if (!created) {
        created = true;
        Reflect.set(view, "mSurfaceControl", new SurfaceControl());
        Reflect.set(view, "mDrawingStopped", false);
        Reflect.set(view, "mIsCreating", true);
        try {
          tell(callback -> callback.surfaceCreated(holder));
        } finally {
          Reflect.set(view, "mIsCreating", false);
        }
      }
      tell(callback -> callback.surfaceChanged(holder, format, width, height));
      tell(
          callback -> {
            if (callback instanceof SurfaceHolder.Callback2 redrawing) {
              redrawing.surfaceRedrawNeededAsync(holder, () -> {});
            }
          });
    }

    private void destroy() {
      created = false;
      Reflect.set(view, "mDrawingStopped", true);
      try {
        tell(callback -> callback.surfaceDestroyed(view.getHolder()));
      } finally {
        releaseSurfaces(false);
      }
    }

    private void tell(Consumer<SurfaceHolder.Callback> news) {
      for (var callback : Reflect.<SurfaceHolder.Callback[]>call(view, "getSurfaceCallbacks")) {
        news.accept(callback);
      }
    }

    private boolean is(String field) {
      return Reflect.get(view, field);
    }

    private int requested(String field, int otherwise) {
      int size = Reflect.get(view, field);
      return size > 0 ? size : otherwise;
    }
  }

  @Implements(TextureView.class)
  public static final class ShadowTextureView {
    @RealObject private TextureView view;
    private final CanvasSurface surface = new CanvasSurface();

    /** The first drawing makes the texture. There is no layer to put it on. */
    @Implementation
    public TextureLayer getTextureLayer() {
      if (Reflect.get(view, "mSurface") == null) {
        SurfaceTexture texture = new SurfaceTexture(false);
        Reflect.set(view, "mSurface", texture);
        TextureView.SurfaceTextureListener listener = Reflect.get(view, "mListener");
        if (listener != null) {
          listener.onSurfaceTextureAvailable(texture, view.getWidth(), view.getHeight());
        }
      }
      return null;
    }

    @Filter(order = Filter.Order.AFTER)
    public void draw(Canvas canvas) {
      surface.allocate(view.getWidth(), view.getHeight());
      surface.showOn(canvas, view.getWidth(), view.getHeight());
    }

    @Implementation
    public Canvas lockCanvas(Rect dirty) {
      if (!view.isAvailable()) {
        return null;
      }
      surface.allocate(view.getWidth(), view.getHeight());
      return surface.lockCanvas(dirty);
    }

    @Implementation
    public void unlockCanvasAndPost(Canvas canvas) {
      if (surface.isLocked(canvas)) {
        surface.unlockCanvasAndPost(canvas);
        view.post(this::announceFrame);
      }
    }

    private void announceFrame() {
      TextureView.SurfaceTextureListener listener = Reflect.get(view, "mListener");
      if (listener != null && view.isAvailable()) {
        listener.onSurfaceTextureUpdated(view.getSurfaceTexture());
      }
    }
  }

  /** A texture can be made and released. Reading its frames needs OpenGL, and stays a limit. */
  @Implements(SurfaceTexture.class)
  public static final class ShadowSurfaceTexture {
    private boolean released;

    @Implementation
    public static void nativeInit(
        boolean detached, int name, boolean single, WeakReference<SurfaceTexture> self) {}

    @Implementation
    public static void nativeSetDefaultBufferSize(int width, int height) {}

    @Implementation
    public static void nativeFinalize() {}

    @Implementation
    public void nativeRelease() {
      released = true;
    }

    @Implementation
    public boolean nativeIsReleased() {
      return released;
    }
  }

  /** The thread ends at once, so the view waits for nothing and its renderer is never called. */
  @Implements(className = "android.opengl.GLSurfaceView$GLThread")
  public static final class ShadowGlThread {
    @Implementation
    public static void guardedRun() {
      Limits.record("OpenGL");
    }
  }
}
