package fixture.launcheralias;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;
import fixture.Expect;

/** Is launched only through an alias, which follows a disabled one. */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Expect.that(
        getIntent().getComponent().getClassName().endsWith(".SummerIcon"),
        "the launcher's intent names the enabled alias");
    new Column(this).button("Continue", view -> Bug.reach("launcher-alias"));
  }
}
