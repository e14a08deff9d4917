package capuchin.runtime;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Paint;
import android.graphics.Rect;
import android.graphics.RenderNode;
import android.view.View;
import android.view.WindowManager.LayoutParams;
import capuchin.protocol.Capture;
import capuchin.protocol.Picture;
import capuchin.runtime.shadows.graphics.Rasterizer;
import capuchin.system.windows.WindowState;
import capuchin.system.windows.Windows;
import com.google.protobuf.ByteString;
import java.util.Arrays;

/** Composes the windows into a picture. With any window shown, call it on the main thread. */
final class Screenshots {
  private Screenshots() {}

  static Bitmap compose(Windows windows) {
    Rect screen = windows.screen().bounds();
    Bitmap bitmap = Bitmap.createBitmap(screen.width(), screen.height(), Bitmap.Config.ARGB_8888);
    Canvas canvas = new Canvas(bitmap);
    canvas.drawColor(Color.BLACK);
    for (WindowState window : windows.shown()) {
      if ((window.attributes().flags & LayoutParams.FLAG_DIM_BEHIND) != 0) {
        canvas.drawColor(Color.argb(Math.clamp(window.attributes().dimAmount, 0, 1), 0, 0, 0));
      }
      draw(window, canvas, screen);
    }
    return bitmap;
  }

  static Picture take(Windows windows, Capture capture) {
    Rect screen = windows.screen().bounds();
    Bitmap bitmap = compose(windows);
    Canvas canvas = new Canvas(bitmap);
    boolean blank = isOneColour(bitmap, windows.screen().content());
    Paint cover = new Paint();
    cover.setColor(Color.DKGRAY);
    for (capuchin.protocol.Rect area : capture.getHiddenList()) {
      canvas.drawRect(area.getLeft(), area.getTop(), area.getRight(), area.getBottom(), cover);
    }
    if (capture.getHalfSize()) {
      bitmap = Bitmap.createScaledBitmap(bitmap, screen.width() / 2, screen.height() / 2, true);
    }
    ByteString.Output png = ByteString.newOutput();
    bitmap.compress(Bitmap.CompressFormat.PNG, 100, png);
    return Picture.newBuilder().setPng(png.toByteString()).setBlank(blank).build();
  }

  private static void draw(WindowState window, Canvas canvas, Rect screen) {
    View view = window.root().getView();
    Rect frame = window.frame();
    // No render thread is here to finish a check box's animation.
    view.jumpDrawablesToCurrentState();
    if (view.canHaveDisplayList()) {
      RenderNode placed = new RenderNode("screenshot");
      placed.setPosition(screen);
      var recording = placed.beginRecording();
      recording.translate(frame.left, frame.top);
      recording.enableZ();
      recording.drawRenderNode(view.updateDisplayListIfDirty());
      recording.disableZ();
      placed.endRecording();
      canvas.drawBitmap(Rasterizer.draw(placed, screen.width(), screen.height()), 0, 0, null);
    } else {
      int saved = canvas.save();
      canvas.clipRect(frame);
      canvas.translate(frame.left, frame.top);
      view.draw(canvas);
      canvas.restoreToCount(saved);
    }
  }

  private static boolean isOneColour(Bitmap bitmap, Rect area) {
    int[] pixels = new int[area.width() * area.height()];
    bitmap.getPixels(pixels, 0, area.width(), area.left, area.top, area.width(), area.height());
    return Arrays.stream(pixels).allMatch(pixel -> pixel == pixels[0]);
  }
}
