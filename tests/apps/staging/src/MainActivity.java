package fixture.staging;

import android.app.Activity;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.widget.EditText;
import fixture.Bug;
import fixture.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URL;
import java.util.Scanner;

/** Talks to a team's test server, which is slow and has a certificate of the team's own. */
public final class MainActivity extends Activity {
  private final Handler handler = new Handler(Looper.getMainLooper());
  private int port;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    port = new Scanner(getResources().openRawResource(R.raw.port)).nextInt();
    Column column = new Column(this);
    column.button("Load", view -> load());
    column.button("Elsewhere", view -> new Thread(this::connectByNumber).start());
    EditText server = column.add(new EditText(this));
    server.setHint("Server URL");
    column.button("Use", view -> use(server.getText().toString()));
  }

  private void load() {
    Runnable giveUp =
        () -> {
          throw new IllegalStateException("the server took two seconds");
        };
    handler.postDelayed(giveUp, 2000);
    new Thread(
            () -> {
              String word = fetch();
              handler.removeCallbacks(giveUp);
              Bug.reach(word);
            })
        .start();
  }

  private String fetch() {
    try (Scanner in = new Scanner(new URL("https://localhost:" + port).openStream())) {
      return in.next();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void connectByNumber() {
    try {
      new Socket("127.0.0.1", port).close();
    } catch (IOException refused) {
      return;
    }
    throw new IllegalStateException("reached another host");
  }

  private static void use(String address) {
    if (address.matches("https://example\\.com/|https://staging\\.test/")) {
      throw new IllegalStateException("was given " + address);
    }
  }
}
