package capuchin.system.providers.fonts;

import android.content.ContentProvider;
import android.content.ContentUris;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import android.provider.BaseColumns;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Play services' provider of downloadable fonts. It has every font, and each looks like Roboto. */
public final class FontProvider extends ContentProvider {
  public static final String AUTHORITY = "com.google.android.gms.fonts";

  private static final int FOUND = 0;
  private static final int NORMAL_WEIGHT = 400;

  /** A file's id is its weight, plus these. */
  private static final int ITALIC = 1 << 10;

  private static final int EMOJI = 1 << 11;

  @Override
  public boolean onCreate() {
    return true;
  }

  /** The one argument is a family's name, or such as {@code name=Lato&weight=700&italic=1}. */
  @Override
  public Cursor query(Uri uri, String[] columns, String where, String[] arguments, String order) {
    String query = arguments == null || arguments.length == 0 ? "" : arguments[0];
    Uri parameters = Uri.parse("?" + query);
    int weight = (int) Math.clamp(number(parameters, "weight", NORMAL_WEIGHT), 1, 1000);
    boolean isItalic = number(parameters, "italic", 0) >= 0.5;
    boolean isEmoji = query.toLowerCase(Locale.ROOT).matches(".*emoji ?compat.*");
    int id = weight | (isItalic ? ITALIC : 0) | (isEmoji ? EMOJI : 0);
    MatrixCursor fonts =
        new MatrixCursor(
            new String[] {
              BaseColumns._ID,
              "file_id",
              "font_ttc_index",
              "font_weight",
              "font_italic",
              "result_code"
            });
    fonts.addRow(new Object[] {id, id, 0, weight, isItalic ? 1 : 0, FOUND});
    return fonts;
  }

  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    int id = (int) ContentUris.parseId(uri);
    byte[] font = FontFiles.sansSerif(id % ITALIC, (id & ITALIC) != 0);
    try {
      // Clients map it into memory, so it must be a file.
      Path file = Files.createTempFile("font", null);
      Files.write(file, (id & EMOJI) != 0 ? FontFiles.withEmojiList(font) : font);
      ParcelFileDescriptor open =
          ParcelFileDescriptor.open(file.toFile(), ParcelFileDescriptor.MODE_READ_ONLY);
      Files.delete(file);
      return open;
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write a downloadable font", e);
    }
  }

  @Override
  public String getType(Uri uri) {
    return "vnd.android.cursor.dir/vnd.android.provider.font";
  }

  @Override
  public Uri insert(Uri uri, ContentValues values) {
    return null;
  }

  @Override
  public int update(Uri uri, ContentValues values, String where, String[] arguments) {
    return 0;
  }

  @Override
  public int delete(Uri uri, String where, String[] arguments) {
    return 0;
  }

  private static double number(Uri parameters, String name, double usual) {
    String text = parameters.getQueryParameter(name);
    return text != null && text.matches("\\d+(\\.\\d+)?") ? Double.parseDouble(text) : usual;
  }
}
