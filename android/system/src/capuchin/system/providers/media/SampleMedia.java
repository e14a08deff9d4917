package capuchin.system.providers.media;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Paint;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Collectors;

/** The contents of the smallest useful picture, sound and film. */
public final class SampleMedia {
  static final int MILLIS = 1000;
  static final int FILM_WIDTH = 128;
  static final int FILM_HEIGHT = 96;

  private static final int MP3_FRAMES = 39;
  private static final int MP3_FRAME_BYTES = 104;
  private static final int MACROBLOCK_BYTES = 384;
  private static final String IDENTITY_MATRIX =
      "00010000" + "0".repeat(24) + "00010000" + "0".repeat(24) + "40000000";

  private SampleMedia() {}

  /** A sun in a blue sky. */
  public static Bitmap picture(int width, int height) {
    Bitmap bitmap = Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888);
    Canvas canvas = new Canvas(bitmap);
    canvas.drawColor(Color.rgb(90, 160, 230));
    Paint paint = new Paint();
    paint.setColor(Color.YELLOW);
    canvas.drawCircle(width / 3f, height / 3f, height / 5f, paint);
    return bitmap;
  }

  static byte[] encoded(Bitmap picture, Bitmap.CompressFormat format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    picture.compress(format, 80, out);
    return out.toByteArray();
  }

  /** A second of silence: mono MP3 at 32 kbit/s, whose frames are empty after their headers. */
  static byte[] sound() {
    ByteBuffer frames = ByteBuffer.allocate(MP3_FRAMES * MP3_FRAME_BYTES);
    for (int i = 0; i < MP3_FRAMES; i++) {
      frames.putInt(i * MP3_FRAME_BYTES, 0xfffb10c0);
    }
    return frames.array();
  }

  /** An MP4 of one grey H.264 frame, made of uncompressed macroblocks. */
  static byte[] film() {
    String grey = "80".repeat(MACROBLOCK_BYTES);
    String slice =
        "65888421a0" + grey + ("0d00" + grey).repeat(FILM_WIDTH * FILM_HEIGHT / 256 - 1) + "80";
    String frame = words(slice.length() / 2) + slice;
    String start = box("ftyp", ascii("isom"), words(0), ascii("isomavc1"));
    String codec =
        box(
            "avc1",
            words(0, 1, 0, 0, 0, 0, FILM_WIDTH << 16 | FILM_HEIGHT, 72 << 16, 72 << 16, 0),
            "0001",
            "00".repeat(32),
            "0018ffff",
            box("avcC", "0142000affe1", "00076742000af841a2", "01000468ce3880"));
    String samples =
        box(
            "stbl",
            box("stsd", words(0, 1), codec),
            box("stts", words(0, 1, 1, MILLIS)),
            box("stsc", words(0, 1, 1, 1, 1)),
            box("stsz", words(0, frame.length() / 2, 1)),
            box("stco", words(0, 1, start.length() / 2 + 8)));
    String media =
        box(
            "mdia",
            box("mdhd", words(0, 0, 0, MILLIS, MILLIS, 0x55c40000)),
            box("hdlr", words(0, 0), ascii("vide"), words(0, 0, 0), "00"),
            box(
                "minf",
                box("vmhd", words(1, 0, 0)),
                box("dinf", box("dref", words(0, 1), box("url ", words(1)))),
                samples));
    String movie =
        box(
            "moov",
            box(
                "mvhd",
                words(0, 0, 0, MILLIS, MILLIS, 1 << 16, 1 << 24, 0, 0),
                IDENTITY_MATRIX,
                words(0, 0, 0, 0, 0, 0, 2)),
            box(
                "trak",
                box(
                    "tkhd",
                    words(3, 0, 0, 1, 0, MILLIS, 0, 0, 0, 0),
                    IDENTITY_MATRIX,
                    words(FILM_WIDTH << 16, FILM_HEIGHT << 16)),
                media));
    return HexFormat.of().parseHex(start + box("mdat", frame) + movie);
  }

  private static String box(String type, String... hexParts) {
    String content = String.join("", hexParts);
    return words(content.length() / 2 + 8) + ascii(type) + content;
  }

  private static String words(int... values) {
    return Arrays.stream(values)
        .mapToObj(HexFormat.of()::toHexDigits)
        .collect(Collectors.joining());
  }

  private static String ascii(String text) {
    return HexFormat.of().formatHex(text.getBytes(StandardCharsets.US_ASCII));
  }
}
