package capuchin.runtime.shadows.graphics;

import android.graphics.Bitmap;
import android.graphics.HardwareRenderer;
import android.graphics.PixelFormat;
import android.graphics.RenderNode;
import android.media.Image;
import android.media.ImageReader;

/** Turns a display list into pixels, with Android's own renderer. */
public final class Rasterizer {
  private static final float LIGHT_HEIGHT = 1200;
  private static final float LIGHT_RADIUS = 1600;
  private static final float AMBIENT_SHADOW = 0.039f;
  private static final float SPOT_SHADOW = 0.19f;

  private Rasterizer() {}

  public static Bitmap draw(RenderNode node, int width, int height) {
    HardwareRenderer renderer = new HardwareRenderer();
    try (ImageReader reader = ImageReader.newInstance(width, height, PixelFormat.RGBA_8888, 1)) {
      renderer.setOpaque(false);
      renderer.setSurface(reader.getSurface());
      renderer.setLightSourceGeometry(width / 2f, 0, LIGHT_HEIGHT, LIGHT_RADIUS);
      renderer.setLightSourceAlpha(AMBIENT_SHADOW, SPOT_SHADOW);
      renderer.setContentRoot(node);
      renderer.createRenderRequest().syncAndDraw();
      Bitmap bitmap = Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888);
      try (Image image = reader.acquireNextImage()) {
        bitmap.copyPixelsFromBuffer(image.getPlanes()[0].getBuffer());
      }
      return bitmap;
    } finally {
      renderer.destroy();
    }
  }
}
