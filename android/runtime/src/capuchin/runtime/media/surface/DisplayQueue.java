package capuchin.runtime.media.surface;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.ImageFormat;
import android.graphics.Rect;
import android.graphics.RenderNode;
import android.hardware.HardwareBuffer;

/** Keeps the latest frame, which becomes pixels only in a screenshot or a copy. */
public final class DisplayQueue extends BufferQueue {
  private final Runnable onFrame;

  /** A view's display list refers to this, so a new frame needs no work of the main thread. */
  private RenderNode shown;

  private Frame latest;
  private long latestNanos;

  private DisplayQueue(long usage, Runnable onFrame) {
    super(ImageFormat.PRIVATE, usage, 1, 1);
    this.onFrame = onFrame;
  }

  public static DisplayQueue forView() {
    return new DisplayQueue(HardwareBuffer.USAGE_COMPOSER_OVERLAY, () -> {});
  }

  public static DisplayQueue forTexture(Runnable onFrame) {
    return new DisplayQueue(HardwareBuffer.USAGE_GPU_SAMPLED_IMAGE, onFrame);
  }

  public static DisplayQueue forEncoder() {
    return new DisplayQueue(HardwareBuffer.USAGE_VIDEO_ENCODE, () -> {});
  }

  @Override
  void consume(Frame frame, long nanos) {
    Frame before = latest;
    latest = frame;
    latestNanos = nanos;
    if (shown != null && !frame.equals(before)) {
      record();
    }
    if (before instanceof Drawing drawing) {
      drawing.picture().close();
    }
    onFrame.run();
  }

  public long latestNanos() {
    return latestNanos;
  }

  /** Shows the latest frame, now and from now on, stretched to this size. */
  public void showOn(Canvas canvas, int width, int height) {
    if (canvas.isHardwareAccelerated()) {
      if (shown == null) {
        shown = new RenderNode("surface");
      }
      // Each screenshot uses up the display list.
      if (shown.setPosition(0, 0, width, height) || !shown.hasDisplayList()) {
        record();
      }
      canvas.drawRenderNode(shown);
    }
  }

  /** Stretches {@code part} of the latest frame over the bitmap. False if no frame has come. */
  public boolean copyTo(Bitmap bitmap, Rect part) {
    if (latest != null) {
      Rect source = part != null ? part : new Rect(0, 0, width(), height());
      Canvas canvas = new Canvas(bitmap);
      canvas.scale(
          (float) bitmap.getWidth() / source.width(), (float) bitmap.getHeight() / source.height());
      canvas.translate(-source.left, -source.top);
      latest.draw(canvas, width(), height());
    }
    return latest != null;
  }

  private void record() {
    Canvas canvas = shown.beginRecording();
    if (latest != null) {
      latest.draw(canvas, shown.getWidth(), shown.getHeight());
    }
    shown.endRecording();
  }
}
