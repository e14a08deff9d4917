package capuchin.system.providers.fonts;

import android.graphics.Paint;
import android.graphics.Typeface;
import android.graphics.text.TextRunShaper;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/** Makes the files of downloadable fonts from the phone's own. */
final class FontFiles {
  private static final int HEADER_BYTES = 12;
  private static final int RECORD_BYTES = 16;
  private static final int META_TAG = 0x6d657461;

  /** A "meta" table with one entry, "Emji", which is a FlatBuffer without fields. */
  private static final byte[] NO_EMOJI =
      HexFormat.of()
          .parseHex(
              "00000001000000000000000000000001"
                  + "456d6a690000001c0000000c"
                  + "080000000400040004000000");

  private FontFiles() {}

  static byte[] sansSerif(int weight, boolean italic) {
    Paint paint = new Paint();
    paint.setTypeface(Typeface.create(Typeface.SANS_SERIF, weight, italic));
    ByteBuffer file =
        TextRunShaper.shapeTextRun("a", 0, 1, 0, 1, 0, 0, false, paint).getFont(0).getBuffer();
    byte[] bytes = new byte[file.capacity()];
    file.get(0, bytes);
    return bytes;
  }

  /** Adds the list that EmojiCompat needs. It is empty, so the phone's own emoji are drawn. */
  static byte[] withEmojiList(byte[] font) {
    ByteBuffer old = ByteBuffer.wrap(font);
    Map<Integer, ByteBuffer> tables = new TreeMap<>(Map.of(META_TAG, ByteBuffer.wrap(NO_EMOJI)));
    for (int i = 0; i < old.getShort(4); i++) {
      int at = HEADER_BYTES + i * RECORD_BYTES;
      tables.putIfAbsent(old.getInt(at), old.slice(old.getInt(at + 8), old.getInt(at + 12)));
    }
    ByteBuffer file = ByteBuffer.allocate(font.length + 2 * RECORD_BYTES + NO_EMOJI.length);
    file.put(font, 0, HEADER_BYTES).putShort(4, (short) tables.size());
    int next = HEADER_BYTES + tables.size() * RECORD_BYTES;
    for (Map.Entry<Integer, ByteBuffer> table : tables.entrySet()) {
      int length = table.getValue().capacity();
      // No reader checks the checksum.
      file.putInt(table.getKey()).putInt(0).putInt(next).putInt(length);
      file.put(next, table.getValue(), 0, length);
      next += Math.ceilDiv(length, Integer.BYTES) * Integer.BYTES;
    }
    return file.array();
  }
}
