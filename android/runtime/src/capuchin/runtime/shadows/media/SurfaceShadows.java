package capuchin.runtime.shadows.media;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Rect;
import android.graphics.SurfaceTexture;
import android.graphics.TextureLayer;
import android.opengl.GLSurfaceView;
import android.os.Handler;
import android.util.Log;
import android.view.PixelCopy;
import android.view.Surface;
import android.view.SurfaceControl;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import android.view.TextureView;
import capuchin.hidden.Reflect;
import capuchin.jvm.limits.Gaps;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.runtime.media.surface.DisplayQueue;
import capuchin.runtime.media.surface.Producer;
import capuchin.runtime.shadows.Originals;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.Consumer;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadow.api.Shadow;

/** The views that have a surface of their own, on a phone without a compositor. */
public final class SurfaceShadows {
  private SurfaceShadows() {}

  static DisplayQueue queueOf(SurfaceTexture texture) {
    return Shadow.<ShadowSurfaceTexture>extract(texture).queue;
  }

  @Implements(SurfaceView.class)
  public static final class ShadowSurfaceView {
    @RealObject private SurfaceView view;
    private DisplayQueue queue;
    private boolean created;
    private int format;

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
      if (queue != null) {
        queue.abandon();
      }
      view.getHolder().getSurface().release();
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
        queue.showOn(canvas, view.getWidth(), view.getHeight());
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
      SurfaceHolder holder = view.getHolder();
      if (!created) {
        queue = DisplayQueue.forView();
        Producer.of(holder.getSurface()).connect(queue);
      }
      queue.resize(width, height);
      view.invalidate();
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
    private SurfaceTexture texture;
    private Surface surface;
    private Canvas locked;

    /** The first drawing makes the texture. There is no layer to put it on. */
    @Implementation
    public TextureLayer getTextureLayer() {
      boolean isNew = !view.isAvailable();
      if (isNew) {
        Reflect.set(view, "mSurface", new SurfaceTexture(false));
      }
      follow(view.getSurfaceTexture());
      TextureView.SurfaceTextureListener listener = Reflect.get(view, "mListener");
      if (isNew && listener != null) {
        listener.onSurfaceTextureAvailable(texture, view.getWidth(), view.getHeight());
      }
      return null;
    }

    @Filter(order = Filter.Order.AFTER)
    public void draw(Canvas canvas) {
      if (view.isAvailable()) {
        int saved = canvas.save();
        canvas.concat(view.getTransform(null));
        queueOf(view.getSurfaceTexture()).showOn(canvas, view.getWidth(), view.getHeight());
        canvas.restoreToCount(saved);
      }
    }

    @Implementation
    public Bitmap getBitmap(Bitmap bitmap) {
      if (bitmap != null && view.isAvailable()) {
        queueOf(view.getSurfaceTexture()).copyTo(bitmap, null);
      }
      return bitmap;
    }

    @Implementation
    public Canvas lockCanvas(Rect dirty) {
      if (!view.isAvailable() || view.getSurfaceTexture().isReleased()) {
        return null;
      }
      follow(view.getSurfaceTexture());
      locked = surface.lockCanvas(dirty);
      return locked;
    }

    @Implementation
    public void unlockCanvasAndPost(Canvas canvas) {
      if (canvas != null && canvas == locked) {
        locked = null;
        surface.unlockCanvasAndPost(canvas);
      }
    }

    /** The view drops the texture's listener whenever it is hidden. */
    private void follow(SurfaceTexture current) {
      if (current != texture || Reflect.get(current, "mOnFrameAvailableHandler") == null) {
        current.setOnFrameAvailableListener(source -> announceFrame(), Handler.getMain());
      }
      if (current != texture) {
        texture = current;
        texture.setDefaultBufferSize(view.getWidth(), view.getHeight());
        surface = Producer.surfaceFor(queueOf(texture));
        locked = null;
      }
    }

    private void announceFrame() {
      TextureView.SurfaceTextureListener listener = Reflect.get(view, "mListener");
      if (listener != null && view.isAvailable()) {
        listener.onSurfaceTextureUpdated(view.getSurfaceTexture());
      }
    }
  }

  /** A texture takes frames, and a view can show them. Reading them needs OpenGL, a limit. */
  @Implements(SurfaceTexture.class)
  public static final class ShadowSurfaceTexture {
    private DisplayQueue queue;

    @Implementation
    public void nativeInit(
        boolean detached, int name, boolean single, WeakReference<SurfaceTexture> self) {
      queue =
          DisplayQueue.forTexture(
              () -> Reflect.call(SurfaceTexture.class, "postEventFromNative", self));
    }

    @Implementation
    public void nativeSetDefaultBufferSize(int width, int height) {
      if (width > 0 && height > 0) {
        queue.resize(width, height);
      }
    }

    @Implementation
    public long nativeGetTimestamp() {
      return queue.latestNanos();
    }

    @Implementation
    public static void nativeFinalize() {}

    @Implementation
    public void nativeRelease() {
      queue.abandon();
    }

    @Implementation
    public boolean nativeIsReleased() {
      return queue.isAbandoned();
    }
  }

  @Implements(PixelCopy.class)
  public static final class ShadowPixelCopy {
    @Implementation
    public static void request(
        Surface source,
        Rect part,
        Bitmap target,
        PixelCopy.OnPixelCopyFinishedListener listener,
        Handler handler) {
      if (Producer.queueOf(source) instanceof DisplayQueue queue
          && (part == null || !part.isEmpty())) {
        Reflect.call(PixelCopy.class, "validateBitmapDest", target);
        int result =
            queue.copyTo(target, part) ? PixelCopy.SUCCESS : PixelCopy.ERROR_SOURCE_NO_DATA;
        handler.post(() -> listener.onPixelCopyFinished(result));
      } else {
        Originals.call(
            PixelCopy.class, PixelCopy.class, "request", source, part, target, listener, handler);
      }
    }
  }

  /** The thread ends at once, so the view waits for nothing and its renderer is never called. */
  @Implements(className = "android.opengl.GLSurfaceView$GLThread")
  public static final class ShadowGlThread {
    @Implementation
    public static void guardedRun() {
      Limits.count(LimitKind.OPENGL);
      Limits.silence(
          LimitKind.OPENGL, List.of(new Gaps.Callback(GLSurfaceView.Renderer.class, "")));
    }
  }
}
