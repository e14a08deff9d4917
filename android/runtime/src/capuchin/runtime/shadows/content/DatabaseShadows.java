package capuchin.runtime.shadows.content;

import android.database.sqlite.SQLiteConnection;
import capuchin.hidden.Reflect;
import capuchin.runtime.shadows.ProcessResources;
import org.robolectric.annotation.Filter;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Joins the framework's database classes to Android's native SQLite. */
public final class DatabaseShadows {
  private DatabaseShadows() {}

  /** A process that ends gives up its connections, with their locks and open transactions. */
  @Implements(value = SQLiteConnection.class, callNativeMethodsByDefault = true)
  public static final class ShadowConnection {
    @RealObject private SQLiteConnection connection;

    @Filter(order = Filter.Order.BEFORE)
    public void open() {
      ProcessResources.opened(connection, () -> Reflect.call(connection, "dispose", false));
    }

    @Filter(order = Filter.Order.BEFORE)
    public void dispose(boolean finalized) {
      ProcessResources.closed(connection);
    }
  }
}
