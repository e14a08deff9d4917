package fixture.providerorder;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.database.Cursor;
import android.net.Uri;
import fixture.Expect;

/** Exists to be started, as the providers of many libraries do. */
public class StartupProvider extends ContentProvider {
  /** It names a process of its own, so it starts only when it is asked. */
  public static final class Remote extends StartupProvider {}

  @Override
  public boolean onCreate() {
    Expect.that(
        getContext().getApplicationContext() instanceof App,
        "a provider sees the app's Application");
    App.STEPS.add(this instanceof Remote ? "remote" : "provider");
    return true;
  }

  @Override
  public Cursor query(Uri uri, String[] columns, String where, String[] arguments, String order) {
    return null;
  }

  @Override
  public String getType(Uri uri) {
    return null;
  }

  @Override
  public Uri insert(Uri uri, ContentValues values) {
    return null;
  }

  @Override
  public int delete(Uri uri, String where, String[] arguments) {
    return 0;
  }

  @Override
  public int update(Uri uri, ContentValues values, String where, String[] arguments) {
    return 0;
  }
}
