package capuchin.runtime.media.surface;

import android.graphics.Canvas;
import android.graphics.Picture;
import android.graphics.Rect;

/** What the app drew on a surface's canvas. */
public record Drawing(Picture picture) implements Frame {
  @Override
  public void draw(Canvas canvas, int width, int height) {
    canvas.drawPicture(picture, new Rect(0, 0, width, height));
  }
}
