package fixture.scripted;

import android.Manifest;
import android.app.Activity;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.res.Configuration;
import android.graphics.Point;
import android.os.Bundle;
import android.os.SystemClock;
import android.view.MotionEvent;
import android.widget.Toast;
import fixture.Column;
import java.util.Locale;

/** Notes what the system does to it. tests/e2e/runtime/test_system.py gives the steps. */
public final class MainActivity extends Activity {
  private static Point savedObject;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Story.add(this, "create " + describe(getResources().getConfiguration()) + origin(state));
    Column column = new Column(this);
    column.button("Tell", view -> Story.tell(this));
    column.button("Steady", view -> startActivity(new Intent(this, SteadyActivity.class)));
    column.button("Ask", view -> requestPermissions(new String[] {Manifest.permission.CAMERA}, 1));
    column.button("Work", view -> new Thread(this::work).start());
    column.button("Toast", view -> Toast.makeText(this, "Saved", Toast.LENGTH_SHORT).show());
  }

  static String describe(Configuration config) {
    return (config.orientation == Configuration.ORIENTATION_LANDSCAPE ? "wide" : "tall")
        + (config.isNightModeActive() ? " dark" : "")
        + (config.fontScale > 1 ? " large" : "")
        + (Locale.getDefault().equals(Locale.US) ? "" : " " + Locale.getDefault());
  }

  private static String origin(Bundle state) {
    if (state == null) {
      return "";
    }
    Point point = state.getParcelable("point", Point.class);
    return savedObject == null && point.equals(3, 4) ? " in a new process" : " again";
  }

  private void work() {
    SystemClock.sleep(500);
    runOnUiThread(() -> Story.add(this, isDestroyed() ? "done too late" : "done"));
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    savedObject = new Point(3, 4);
    state.putParcelable("point", savedObject);
  }

  @Override
  public boolean dispatchTouchEvent(MotionEvent event) {
    if (event.getActionMasked() == MotionEvent.ACTION_POINTER_UP) {
      Story.add(this, "fingers " + Math.round(event.getX(1) - event.getX(0)) + " apart");
    }
    return super.dispatchTouchEvent(event);
  }

  @Override
  protected void onRestart() {
    super.onRestart();
    Story.add(this, "restart");
  }

  @Override
  public void onRequestPermissionsResult(int code, String[] names, int[] results) {
    boolean granted = results[0] == PackageManager.PERMISSION_GRANTED;
    boolean holds = checkSelfPermission(names[0]) == PackageManager.PERMISSION_GRANTED;
    String reason = shouldShowRequestPermissionRationale(names[0]) ? " but may explain" : "";
    Story.add(this, granted && holds ? "granted" : !granted && !holds ? "denied" + reason : "torn");
  }
}
