package capuchin.runtime.libcore;

import android.database.Cursor;
import android.database.CursorWindow;
import android.os.Parcel;
import capuchin.hidden.Reflect;

/**
 * Parcels a window cell by cell. The host library would take a parcel for a native one, and die.
 */
public final class CursorWindows {
  private static final int DEFAULT_BYTES = 2 << 20;

  private CursorWindows() {}

  public static void write(long window, Parcel out) {
    out.writeString(call("GetName", window));
    int rows = call("GetNumRows", window);
    int columns = rows == 0 ? 0 : columnsOf(window);
    out.writeInt(rows);
    out.writeInt(columns);
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        String kind =
            switch (CursorWindows.<Integer>call("GetType", window, row, column)) {
              case Cursor.FIELD_TYPE_INTEGER -> "Long";
              case Cursor.FIELD_TYPE_FLOAT -> "Double";
              case Cursor.FIELD_TYPE_STRING -> "String";
              case Cursor.FIELD_TYPE_BLOB -> "Blob";
              default -> null;
            };
        out.writeString(kind);
        if (kind != null) {
          out.writeValue(call("Get" + kind, window, row, column));
        }
      }
    }
  }

  public static long read(Parcel in) {
    long window = call("Create", in.readString(), Math.max(DEFAULT_BYTES, 2 * in.dataAvail()));
    int rows = in.readInt();
    int columns = in.readInt();
    call("SetNumColumns", window, columns);
    for (int row = 0; row < rows; row++) {
      call("AllocRow", window);
      for (int column = 0; column < columns; column++) {
        String kind = in.readString();
        if (kind != null) {
          call("Put" + kind, window, in.readValue(null), row, column);
        }
      }
    }
    return window;
  }

  /** A window that has rows accepts only the number of columns that it has. */
  private static int columnsOf(long window) {
    int columns = 0;
    while (!CursorWindows.<Boolean>call("SetNumColumns", window, columns)) {
      columns++;
    }
    return columns;
  }

  private static <T> T call(String method, Object... arguments) {
    return Reflect.call(CursorWindow.class, "native" + method, arguments);
  }
}
