package fixture.providerorder;

import android.app.Application;
import android.content.Context;
import java.util.ArrayList;
import java.util.List;

/** Records the order in which the process starts. */
public final class App extends Application {
  static final List<String> STEPS = new ArrayList<>();

  @Override
  protected void attachBaseContext(Context base) {
    super.attachBaseContext(base);
    STEPS.add("attach");
  }

  @Override
  public void onCreate() {
    super.onCreate();
    STEPS.add("application");
  }
}
