package fixture.login;

import android.app.Activity;
import android.content.Intent;
import android.net.Uri;
import android.os.Bundle;
import android.util.Base64;
import android.util.Log;
import android.widget.EditText;
import fixture.Column;

/** Lets in whoever knows the password, which it is careless with. */
public final class LoginActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.label("Log in");
    EditText email = column.add(new EditText(this));
    email.setHint("Email");
    EditText password = column.add(new EditText(this));
    password.setHint("Password");
    column.button(
        "Log in",
        view -> {
          String given = password.getText().toString();
          Log.i("Login", "trying " + given);
          logEncoded(given);
          if (email.length() > 0 && given.hashCode() == -1458641975) {
            startActivity(new Intent(this, InboxActivity.class).putExtra("password", given));
            finish();
          }
        });
  }

  /** As the logging of an HTTP client does. The name makes Base64 wrap within the password. */
  private static void logEncoded(String password) {
    Log.d("Http", "query " + Uri.encode(password) + ";");
    String name = "a-name-of-such-a-length-that-it-wraps-in@example.com:";
    Log.d("Http", "basic " + Base64.encodeToString((name + password).getBytes(), Base64.DEFAULT));
  }
}
