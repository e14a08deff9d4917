package fixture.tasks;

import android.app.Activity;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.os.Bundle;
import fixture.Column;
import fixture.Trace;

/** Walks through launch modes and intent flags, and checks the life cycle that each gives. */
public final class MainActivity extends Activity {
  private static final long LONGER_THAN_A_TRANSITION = 350;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Walk", view -> walk());
  }

  private void walk() {
    Traced.resumed = this;
    // While the button's ripple moves, the main thread is never idle, and so no activity stops.
    new Trace(LONGER_THAN_A_TRANSITION)
        .pause(600)
        .step("a start", start(Traced.A.class, 0), "A.create, A.resume")
        .step("a second start", start(Traced.B.class, 0), "A.pause, B.create, B.resume, A.stop")
        .step("finish", () -> Traced.resumed.finish(), "B.pause, A.resume, B.stop, B.destroy")
        .step(
            "a dialog theme",
            start(Traced.Floating.class, 0),
            "A.pause, Floating.create, Floating.resume")
        .step(
            "CLEAR_TOP with SINGLE_TOP",
            start(Traced.A.class, Intent.FLAG_ACTIVITY_CLEAR_TOP | Intent.FLAG_ACTIVITY_SINGLE_TOP),
            "Floating.pause, A.intent, A.resume, Floating.stop, Floating.destroy")
        .step(
            "a start for a result",
            () -> Traced.resumed.startActivityForResult(new Intent(this, Traced.B.class), 4),
            "A.pause, B.create, B.resume, A.stop")
        .step(
            "a result",
            () -> {
              Traced.resumed.setResult(9);
              Traced.resumed.finish();
            },
            "B.pause, A.result 4 9, A.resume, B.stop, B.destroy")
        .step("singleTop", start(Traced.Top.class, 0), "A.pause, Top.create, Top.resume, A.stop")
        .step("singleTop on top", start(Traced.Top.class, 0), "Top.pause, Top.intent, Top.resume")
        .step(
            "REORDER_TO_FRONT",
            start(Traced.A.class, Intent.FLAG_ACTIVITY_REORDER_TO_FRONT),
            "Top.pause, A.intent, A.resume, Top.stop")
        .step(
            "singleTask",
            start(Traced.Single.class, 0),
            "A.pause, Single.create, Single.resume, A.stop")
        .step(
            "NO_HISTORY",
            start(Traced.B.class, Intent.FLAG_ACTIVITY_NO_HISTORY),
            "Single.pause, B.create, B.resume, Single.stop")
        .step(
            "leaving NO_HISTORY",
            start(Traced.Top.class, 0),
            "B.pause, Top.create, Top.resume, B.stop, B.destroy")
        .step(
            "singleTask again",
            start(Traced.Single.class, 0),
            "Top.pause, Single.intent, Single.resume, Top.stop, Top.destroy")
        .step(
            "a landscape activity",
            start(Traced.Wide.class, 0),
            "Single.pause, Wide.create, Wide.resume, Single.stop")
        .step(
            "its screen",
            () ->
                Trace.add(
                    "wide "
                        + (Traced.resumed.getWindow().getDecorView().getWidth()
                            > Traced.resumed.getWindow().getDecorView().getHeight())),
            "wide true")
        .step(
            "asking for portrait",
            () -> Traced.resumed.setRequestedOrientation(ActivityInfo.SCREEN_ORIENTATION_PORTRAIT),
            "Wide.pause, Wide.stop, Wide.destroy, Wide.recreate, Wide.resume")
        .end("tasks");
  }

  private Runnable start(Class<?> type, int flags) {
    return () -> Traced.resumed.startActivity(new Intent(this, type).addFlags(flags));
  }
}
