package fixture.providerorder;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.database.Cursor;
import android.net.Uri;
import fixture.Expect;

/** Exists to be started, as the providers of many libraries do. */
public final class StartupProvider extends ContentProvider {
  @Override
  public boolean onCreate() {
    Expect.that(
        getContext().getApplicationContext() instanceof App,
        "a provider sees the app's Application");
    App.STEPS.add("provider");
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
