package fixture.scripted;

import android.content.Context;
import android.content.SharedPreferences;

/** What has happened to the app. It is kept in a file, so it outlives the process. */
final class Story {
  private Story() {}

  static void add(Context context, String line) {
    preferences(context).edit().putString("story", read(context) + line + "; ").commit();
  }

  /** Ends the app with the story as its message, for the test to read. */
  static void tell(Context context) {
    throw new IllegalStateException(read(context));
  }

  private static String read(Context context) {
    return preferences(context).getString("story", "");
  }

  private static SharedPreferences preferences(Context context) {
    return context.getSharedPreferences("story", Context.MODE_PRIVATE);
  }
}
