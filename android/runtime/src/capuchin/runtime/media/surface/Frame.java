package capuchin.runtime.media.surface;

import android.graphics.Canvas;
import android.graphics.Color;

/** What a producer puts on a surface. It becomes pixels only if a consumer asks for them. */
public interface Frame {
  Frame BLACK = (canvas, width, height) -> canvas.drawColor(Color.BLACK);

  /** Draws it as a display shows it, stretched to this size. */
  void draw(Canvas canvas, int width, int height);

  /** The contents of its buffer, laid out as {@link Pixels} says. Do not change them. */
  default byte[] bytes(int format, int width, int height) {
    return Pixels.encode(this, format, width, height);
  }

  /** A frame that was written byte by byte. A display shows it as black. */
  static Frame of(byte[] bytes) {
    return new Frame() {
      @Override
      public void draw(Canvas canvas, int width, int height) {
        BLACK.draw(canvas, width, height);
      }

      @Override
      public byte[] bytes(int format, int width, int height) {
        return bytes;
      }
    };
  }
}
