package fixture.login;

import android.app.Activity;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.os.Bundle;
import android.view.View;
import fixture.Bug;
import fixture.Column;
import java.io.File;

/** Logging out shows as a crash, so that no test can miss it. */
public final class InboxActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    View title = column.label("Inbox");
    column.label("Signed in with " + getIntent().getStringExtra("password"));
    column.button("Log out", view -> Bug.reach("logged out"));
    column.button(
        "Folders",
        view -> startActivity(new Intent(this, FoldersActivity.class).putExtras(getIntent())));
    column.button("Billing", view -> startActivity(new Intent(this, BillingActivity.class)));
    column.button("Compact", view -> title.setVisibility(View.GONE));
    column.button(
        "Scan",
        view -> {
          if (checkSelfPermission("android.permission.CAMERA") == PackageManager.PERMISSION_GRANTED
              && new File(getFilesDir(), "licence.txt").length() > 0
              && getResources().getConfiguration().getLocales().get(0).getLanguage().equals("de")) {
            Bug.reach("provided for");
          }
        });
  }
}
