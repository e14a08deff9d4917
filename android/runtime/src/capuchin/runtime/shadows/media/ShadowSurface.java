package capuchin.runtime.shadows.media;

import android.graphics.Canvas;
import android.graphics.Picture;
import android.graphics.Rect;
import android.graphics.SurfaceTexture;
import android.os.Parcel;
import android.os.SystemClock;
import android.view.Surface;
import capuchin.hidden.Reflect;
import capuchin.runtime.media.surface.BufferQueue;
import capuchin.runtime.media.surface.Drawing;
import capuchin.runtime.media.surface.ImageQueue;
import capuchin.runtime.media.surface.Producer;
import capuchin.runtime.shadows.Originals;
import capuchin.system.binder.Refusal;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/**
 * Leads a surface to its consumer, and records what is drawn on it. Only the surface of an RGB
 * {@code ImageReader} also has a native side, which Android's own code draws on.
 */
@Implements(value = Surface.class, callNativeMethodsByDefault = true)
public final class ShadowSurface implements Producer {
  private static final long FRAME_MILLIS = 16;

  @RealObject private Surface surface;
  private BufferQueue queue;
  private Picture picture;
  private Canvas locked;
  private long nextFrameAt;

  @Override
  public BufferQueue queue() {
    return queue;
  }

  @Override
  public void connect(BufferQueue consumer) {
    queue = consumer;
    Reflect.set(surface, "mGenerationId", surface.getGenerationId() + 1);
  }

  @Filter(order = Filter.Order.AFTER, methodName = "__constructor__")
  public void construct(SurfaceTexture texture) {
    if (texture.isReleased()) {
      throw Refusal.of(new IllegalArgumentException("SurfaceTexture has already been released"));
    }
    connect(SurfaceShadows.queueOf(texture));
  }

  @Implementation
  public static long nativeCreateFromSurfaceTexture(SurfaceTexture texture) {
    return 0;
  }

  @Implementation
  public static long nativeGetFromSurfaceControl(long surface, long control) {
    return 0;
  }

  @Implementation
  public static long nativeReadFromParcel(long surface, Parcel source) {
    return 0;
  }

  @Implementation
  public static void nativeWriteToParcel(long surface, Parcel target) {}

  @Implementation
  public boolean isValid() {
    return queue != null || isNative();
  }

  @Filter(order = Filter.Order.AFTER)
  public void release() {
    queue = null;
  }

  @Implementation
  public void setFrameRate(float rate, int compatibility, int strategy) {
    requireValid();
  }

  @Implementation
  public void clearFrameRate() {
    requireValid();
  }

  @Implementation
  public Canvas lockCanvas(Rect dirty) {
    if (isNative()) {
      return Originals.call(Surface.class, surface, "lockCanvas", dirty);
    }
    requireValid();
    if (locked != null) {
      throw Refusal.of(new IllegalArgumentException("Surface was already locked"));
    }
    if (queue.isAbandoned()) {
      throw Refusal.of(new IllegalArgumentException());
    }
    if (dirty != null) {
      // The last frame is not kept, and this is how a surface says so.
      dirty.set(0, 0, queue.width(), queue.height());
    }
    picture = new Picture();
    locked = picture.beginRecording(queue.width(), queue.height());
    return locked;
  }

  @Implementation
  public Canvas lockHardwareCanvas() {
    return isNative()
        ? Originals.call(Surface.class, surface, "lockHardwareCanvas")
        : lockCanvas(null);
  }

  @Implementation
  public Canvas lockHardwareWideColorGamutCanvas() {
    return lockHardwareCanvas();
  }

  /** Waits for the display, which paces a loop that only draws. */
  @Implementation
  public void unlockCanvasAndPost(Canvas canvas) {
    if (isNative()) {
      Originals.call(Surface.class, surface, "unlockCanvasAndPost", canvas);
      if (queue instanceof ImageQueue images) {
        images.announce();
      }
      return;
    }
    if (locked == null) {
      requireValid();
      throw Refusal.of(new IllegalStateException("Surface was not locked"));
    }
    if (canvas != locked) {
      throw Refusal.of(
          new IllegalArgumentException(
              "canvas object must be the same instance that was previously returned by"
                  + " lockCanvas"));
    }
    picture.endRecording();
    locked = null;
    if (queue != null) {
      queue.queue(new Drawing(picture), SystemClock.uptimeNanos());
    }
    long wait = nextFrameAt - SystemClock.uptimeMillis();
    if (wait > 0) {
      SystemClock.sleep(wait);
    }
    nextFrameAt = SystemClock.uptimeMillis() + FRAME_MILLIS;
  }

  private boolean isNative() {
    return Reflect.<Long>get(surface, "mNativeObject") != 0;
  }

  private void requireValid() {
    if (!isValid()) {
      throw Refusal.of(new IllegalStateException("Surface has already been released."));
    }
  }
}
