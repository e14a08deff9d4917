package capuchin.runtime.media;

import android.graphics.Canvas;
import android.graphics.Picture;
import android.graphics.Rect;
import android.graphics.RenderNode;
import android.os.SystemClock;
import android.view.Surface;
import capuchin.system.binder.Refusal;

/** A surface whose frames are recorded, and become pixels only in a screenshot. */
public final class CanvasSurface extends Surface {
  private static final long FRAME_MILLIS = 16;

  /** A view's display list refers to this, so a new frame needs no work of the main thread. */
  private final RenderNode shown = new RenderNode("surface");

  private final Rect size = new Rect();
  private boolean valid;
  private Picture frame;
  private Picture posted;
  private Canvas locked;
  private long nextFrameAt;

  /** Makes the surface valid, with buffers of this size. */
  public void allocate(int width, int height) {
    valid = true;
    size.set(0, 0, width, height);
    shown.setPosition(size);
  }

  /** Shows the latest frame, now and from now on, stretched to this size. */
  public void showOn(Canvas canvas, int width, int height) {
    if (canvas.isHardwareAccelerated() && !size.isEmpty()) {
      if (!shown.hasDisplayList()) {
        // Each screenshot uses up the display list.
        record();
      }
      int saved = canvas.save();
      canvas.scale((float) width / size.width(), (float) height / size.height());
      canvas.drawRenderNode(shown);
      canvas.restoreToCount(saved);
    }
  }

  public boolean isLocked(Canvas canvas) {
    return canvas != null && canvas == locked;
  }

  @Override
  public boolean isValid() {
    return valid;
  }

  @Override
  public void release() {
    valid = false;
  }

  @Override
  public Canvas lockCanvas(Rect dirty) {
    if (!valid) {
      throw Refusal.of(new IllegalStateException("Surface has already been released."));
    }
    if (locked != null) {
      throw Refusal.of(new IllegalArgumentException("Surface was already locked"));
    }
    if (dirty != null) {
      // The last frame is not kept, and this is how a surface says so.
      dirty.set(size);
    }
    frame = new Picture();
    locked = frame.beginRecording(size.width(), size.height());
    return locked;
  }

  @Override
  public Canvas lockHardwareCanvas() {
    return lockCanvas(null);
  }

  @Override
  public Canvas lockHardwareWideColorGamutCanvas() {
    return lockCanvas(null);
  }

  /** Waits for the display, which paces a loop that only draws. */
  @Override
  public void unlockCanvasAndPost(Canvas canvas) {
    if (locked == null) {
      throw Refusal.of(
          new IllegalStateException(
              valid ? "Surface was not locked" : "Surface has already been released."));
    }
    if (canvas != locked) {
      throw Refusal.of(
          new IllegalArgumentException(
              "canvas object must be the same instance that was previously returned by"
                  + " lockCanvas"));
    }
    frame.endRecording();
    if (posted != null) {
      posted.close();
    }
    posted = frame;
    record();
    locked = null;
    long wait = nextFrameAt - SystemClock.uptimeMillis();
    if (wait > 0) {
      SystemClock.sleep(wait);
    }
    nextFrameAt = SystemClock.uptimeMillis() + FRAME_MILLIS;
  }

  private void record() {
    Canvas canvas = shown.beginRecording();
    if (posted != null) {
      canvas.drawPicture(posted);
    }
    shown.endRecording();
  }
}
