package fixture.online;

import android.app.Activity;
import android.net.ConnectivityManager;
import android.os.Bundle;
import android.os.SystemClock;
import android.widget.TextView;
import fixture.Bug;
import fixture.Column;
import fixture.Expect;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;

/** Needs the answers of answers.toml for each of its planted crashes. */
public final class MainActivity extends Activity {
  private interface Call {
    void make() throws IOException;
  }

  private TextView status;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    status = column.label("Nothing yet");
    column.button("Log in", view -> start(MainActivity::logIn));
    column.button("Feed", view -> start(MainActivity::loadFeedWithRetry));
    column.button("Slow", view -> start(MainActivity::timeOut));
    column.button("Unknown", view -> start(() -> text(open("https://api.shop.test/unknown"))));
  }

  private void start(Call call) {
    if (getSystemService(ConnectivityManager.class).getActiveNetwork() == null) {
      return;
    }
    new Thread(
            () -> {
              try {
                call.make();
              } catch (IOException e) {
                runOnUiThread(() -> status.setText("No connection"));
              }
            })
        .start();
  }

  private static void logIn() throws IOException {
    HttpURLConnection login = open("https://api.shop.test/login");
    login.setDoOutput(true);
    login.getOutputStream().write("user=demo".getBytes(StandardCharsets.UTF_8));
    String profile = "https://10.0.2.2:8443/profile?token=" + text(login);
    Bug.reach(text(open(profile)));
  }

  private static void loadFeedWithRetry() throws IOException {
    String address = "http://cdn.shop.test/feed";
    if (open(address).getResponseCode() == 503) {
      Bug.reach(text(open(address)));
    }
  }

  private static void timeOut() throws IOException {
    HttpURLConnection slow = open("https://api.shop.test/slow");
    slow.setReadTimeout(700);
    long began = SystemClock.uptimeMillis();
    try {
      text(slow);
    } catch (SocketTimeoutException e) {
      long took = SystemClock.uptimeMillis() - began;
      Expect.that(took >= 700 && took < 800, "a timeout takes virtual time");
      Bug.reach("timeout");
    }
  }

  private static HttpURLConnection open(String address) throws IOException {
    return (HttpURLConnection) new URL(address).openConnection();
  }

  private static String text(HttpURLConnection connection) throws IOException {
    try (InputStream in = connection.getInputStream()) {
      return new Scanner(in, "UTF-8").nextLine();
    }
  }
}
