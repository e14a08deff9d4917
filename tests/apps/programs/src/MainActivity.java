package fixture.programs;

import android.app.Activity;
import android.os.Bundle;
import fixture.Checks;

/** What other programs give an app: those that it starts, and Play services' fonts. */
public final class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Commands commands = new Commands(getCacheDir());
    Fonts fonts = new Fonts(this);
    Checks.runThenReach(
        "programs",
        commands::programs,
        commands::scripts,
        commands::session,
        commands::log,
        fonts::downloaded,
        fonts::emoji,
        fonts::restOfPlayServices);
  }
}
