package fixture.apache;

import android.app.Activity;
import android.os.Bundle;
import fixture.Checks;
import fixture.Column;
import fixture.Expect;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.http.message.HeaderGroup;

/** Asks for Android's copy of Apache's HTTP client, and brings classes of its own too. */
public final class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Wait", view -> {});
    Checks.runThenReach("apache-http", MainActivity::check);
  }

  private static void check() throws Exception {
    Class<?> http = Class.forName("android.net.http.AndroidHttpClient");
    http.getMethod("close").invoke(http.getMethod("newInstance", String.class).invoke(null, "app"));
    Expect.that(!new HeaderGroup().toString().equals("the app's"), "the library comes first");
    Expect.that(new DigestUtils().toString().equals("the app's"), "and then the app");
  }
}
