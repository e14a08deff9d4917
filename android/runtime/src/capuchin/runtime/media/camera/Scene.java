package capuchin.runtime.media.camera;

import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.ImageFormat;
import android.graphics.Paint;
import android.media.ExifInterface;
import android.os.Build;
import android.util.LruCache;
import capuchin.runtime.media.surface.Frame;
import capuchin.runtime.media.surface.Pixels;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * What a camera always sees: a landscape at the back, and a face at the front.
 *
 * @param jpegRotation the degrees that a JPEG's EXIF data tells its reader to turn it
 */
record Scene(Lens lens, int jpegRotation) implements Frame {
  private record Layout(Lens lens, int format, int width, int height) {}

  /** The same in every process, so it is kept. */
  private static final LruCache<Layout, byte[]> ENCODED = new LruCache<>(6);

  private static final int JPEG_START_BYTES = 2;

  /** Upright on a screen that is, where the sensor's width is the height. */
  @Override
  public void draw(Canvas canvas, int width, int height) {
    int saved = canvas.save();
    canvas.scale(width / 3f, height / 4f);
    canvas.clipRect(0, 0, 3, 4);
    if (lens == Lens.BACK) {
      canvas.drawColor(Color.rgb(90, 160, 230));
      canvas.drawCircle(0.9f, 1, 0.45f, paint(Color.YELLOW));
      canvas.drawCircle(2.2f, 5.4f, 3, paint(Color.rgb(70, 150, 70)));
    } else {
      canvas.drawColor(Color.rgb(225, 215, 195));
      canvas.drawCircle(1.5f, 4.2f, 1.5f, paint(Color.rgb(60, 90, 150)));
      canvas.drawCircle(1.5f, 1.9f, 0.8f, paint(Color.rgb(200, 150, 110)));
      canvas.drawCircle(1.2f, 1.75f, 0.08f, paint(Color.BLACK));
      canvas.drawCircle(1.8f, 1.75f, 0.08f, paint(Color.BLACK));
    }
    canvas.restoreToCount(saved);
  }

  /** A buffer holds it as the sensor does, on its side. */
  @Override
  public byte[] bytes(int format, int width, int height) {
    Layout layout = new Layout(lens, format, width, height);
    byte[] bytes = ENCODED.get(layout);
    if (bytes == null) {
      bytes = Pixels.encode(this::drawOnSensor, format, width, height);
      ENCODED.put(layout, bytes);
    }
    return format == ImageFormat.JPEG ? withExif(bytes) : bytes;
  }

  private void drawOnSensor(Canvas canvas, int width, int height) {
    canvas.translate(width / 2f, height / 2f);
    canvas.rotate(-lens.orientation());
    canvas.translate(-height / 2f, -width / 2f);
    draw(canvas, height, width);
  }

  private byte[] withExif(byte[] jpeg) {
    byte[] tags = exifTags();
    ByteBuffer file = ByteBuffer.allocate(jpeg.length + 10 + tags.length);
    file.put(jpeg, 0, JPEG_START_BYTES)
        .putShort((short) 0xffe1)
        .putShort((short) (8 + tags.length));
    file.put(ascii("Exif\0")).put(tags);
    return file.put(jpeg, JPEG_START_BYTES, jpeg.length - JPEG_START_BYTES).array();
  }

  /** A TIFF header, a directory of four tags, and then the texts of three of them. */
  private byte[] exifTags() {
    var date = DateTimeFormatter.ofPattern("yyyy:MM:dd HH:mm:ss", Locale.ROOT);
    ByteBuffer tiff = ByteBuffer.allocate(256).putInt(0x4d4d002a).putInt(8).putShort((short) 4);
    int texts = putText(tiff, 0x10f, Build.MANUFACTURER, 64);
    texts = putText(tiff, 0x110, Build.MODEL, texts);
    int orientation =
        switch (Math.floorMod(jpegRotation, 360)) {
          case 90 -> ExifInterface.ORIENTATION_ROTATE_90;
          case 180 -> ExifInterface.ORIENTATION_ROTATE_180;
          case 270 -> ExifInterface.ORIENTATION_ROTATE_270;
          default -> ExifInterface.ORIENTATION_NORMAL;
        };
    tiff.putShort((short) 0x112).putShort((short) 3).putInt(1).putInt(orientation << 16);
    putText(tiff, 0x132, LocalDateTime.now().format(date), texts);
    return tiff.array();
  }

  /** Returns where the next text goes. */
  private static int putText(ByteBuffer tiff, int tag, String text, int at) {
    byte[] bytes = ascii(text);
    tiff.putShort((short) tag).putShort((short) 2).putInt(bytes.length).putInt(at).put(at, bytes);
    return at + bytes.length;
  }

  private static byte[] ascii(String text) {
    return (text + "\0").getBytes(StandardCharsets.US_ASCII);
  }

  private static Paint paint(int color) {
    Paint paint = new Paint();
    paint.setColor(color);
    return paint;
  }
}
