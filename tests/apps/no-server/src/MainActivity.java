package fixture.noserver;

import android.app.Activity;
import android.os.Bundle;
import android.widget.TextView;
import fixture.Column;
import fixture.Variant;
import java.io.IOException;
import java.net.URL;

/** Shows its news only if a server answers. The twin has them in a cache, and asks all the same. */
public class MainActivity extends Activity {
  private Column column;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    column = new Column(this);
    column.button("Refresh", view -> new Thread(this::fetch).start());
  }

  private void fetch() {
    try {
      new URL("https://news.example.org/today").openStream().close();
    } catch (IOException offline) {
      if (Variant.isBuggy()) {
        return;
      }
    }
    runOnUiThread(this::showNews);
  }

  private void showNews() {
    column = new Column(this);
    TextView headline = column.label("Rain at last");
    column.button("Like", view -> headline.append(", liked"));
    column.button("Hide", view -> headline.setText(""));
  }
}
