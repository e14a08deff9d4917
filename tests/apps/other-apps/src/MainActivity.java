package fixture.otherapps;

import android.app.Activity;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Bundle;
import android.view.View;
import fixture.Checks;
import fixture.Column;
import fixture.Expect;

/** Turns the screen, and then checks the phone's other apps and its lesser services. */
public class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    View view =
        new View(this) {
          @Override
          protected void onConfigurationChanged(Configuration next) {
            Expect.that(false, "a window that is about to be relaunched gets no new configuration");
          }
        };
    new Column(this).add(view);
    if (state == null) {
      view.postDelayed(
          () -> setRequestedOrientation(ActivityInfo.SCREEN_ORIENTATION_LANDSCAPE), 100);
      return;
    }
    PackageChecks packages = new PackageChecks(getApplicationContext());
    ServiceChecks services = new ServiceChecks(getApplicationContext());
    Checks.runThenReach(
        "other apps",
        packages::allAreWhole,
        packages::intentsFindInstalledApps,
        packages::browserOpensSessions,
        services::featuresAgree,
        services::wifiDirectAnswers,
        services::discoveryCanStartAgain,
        services::storageIsMeasured,
        services::noCredentialIsFound);
  }
}
