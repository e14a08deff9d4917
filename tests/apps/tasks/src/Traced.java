package fixture.tasks;

import android.app.Activity;
import android.content.Intent;
import android.graphics.Canvas;
import android.os.Bundle;
import android.os.Handler;
import android.view.View;
import fixture.Expect;
import fixture.Trace;

/** Reports its life cycle. */
public class Traced extends Activity {
  /** An ordinary activity. */
  public static final class A extends Traced {}

  /** Another. */
  public static final class B extends Traced {}

  /** It is singleTop. */
  public static final class Top extends Traced {}

  /** It is singleTask. */
  public static final class Single extends Traced {}

  /** The activity below shows around it. */
  public static final class Floating extends Traced {}

  /** It insists on landscape. */
  public static final class Wide extends Traced {}

  static Activity resumed;

  private boolean isReady;

  private void trace(String call) {
    Trace.add(getClass().getSimpleName() + "." + call);
  }

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    trace(state == null ? "create" : "recreate");
    new Handler(getMainLooper()).post(() -> isReady = true);
    setContentView(
        new View(this) {
          @Override
          protected void onDraw(Canvas canvas) {
            Expect.that(isReady, "what onCreate posts runs before the first frame");
          }
        });
  }

  @Override
  protected void onResume() {
    super.onResume();
    resumed = this;
    trace("resume");
  }

  @Override
  protected void onPause() {
    super.onPause();
    trace("pause");
  }

  @Override
  protected void onStop() {
    super.onStop();
    trace("stop");
  }

  @Override
  protected void onDestroy() {
    super.onDestroy();
    trace("destroy");
  }

  @Override
  protected void onNewIntent(Intent intent) {
    trace("intent");
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    trace("result " + request + " " + result);
  }
}
