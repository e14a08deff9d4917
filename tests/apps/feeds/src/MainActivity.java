package fixture.feeds;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.util.concurrent.Callable;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Needs servers that nobody has described. Each planted bug needs one fault of theirs. */
public final class MainActivity extends Activity {
  private interface Call {
    void make() throws Exception;
  }

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("Formats", view -> readAll());
    column.button("Search", view -> start(MainActivity::search));
    column.button("Account", view -> start(MainActivity::showAccount));
    column.button("Plain", view -> start(MainActivity::loadPlainly));
    column.button("Timeline", view -> start(this::loadTimeline));
  }

  private static void start(Call call) {
    new Thread(
            () -> {
              try {
                call.make();
              } catch (RuntimeException e) {
                throw e;
              } catch (Exception e) {
                // Without a usable answer there is nothing to show.
              }
            })
        .start();
  }

  private static void readAll() {
    read("stream", Formats::stream);
    read("rss", Formats::rss);
    read("document", Formats::document);
    read("picture", Formats::picture);
    read("back", Formats::readBack);
    read("key", Formats::keyOfTheRequest);
    read("values", Formats::pickyValues);
  }

  /** The report lists the request that tells of the success. */
  private static void read(String name, Callable<Boolean> makesSense) {
    start(
        () -> {
          if (makesSense.call()) {
            Http.post("read/" + name, "");
          }
        });
  }

  private static void search() throws IOException, JSONException {
    JSONArray results = new JSONObject(Http.get("search?q=tea")).optJSONArray("results");
    if (results != null && results.length() == 0) {
      Bug.reach("empty list");
    } else if (results != null) {
      results.getJSONObject(0).getString("title");
    }
  }

  private static void showAccount() throws IOException, JSONException {
    HttpURLConnection account = Http.open(Http.API + "account");
    account.setRequestProperty("Authorization", "Bearer 1");
    try {
      if (account.getResponseCode() == 401) {
        Bug.reach("expired token");
      }
    } catch (SocketTimeoutException e) {
      Bug.reach("timeout");
    }
    new JSONObject(Http.text(account)).getString("name");
  }

  private static void loadPlainly() throws IOException, JSONException {
    String text = Http.text(Http.open("http://plain.feeds.test/motto"));
    if (text.startsWith("<html>")) {
      Bug.reach("portal");
    }
    new JSONObject(text).getString("text");
  }

  private void loadTimeline() throws IOException, JSONException {
    JSONObject post = new JSONObject(Http.get("latest"));
    if (isDestroyed()) {
      Bug.reach("late answer");
    }
    post.getString("text");
    if (post.isNull("created")) {
      Bug.reach("null");
    }
  }
}
