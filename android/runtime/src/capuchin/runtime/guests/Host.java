package capuchin.runtime.guests;

import android.graphics.Bitmap;
import capuchin.protocol.Input;
import capuchin.system.SystemServer;
import java.time.Duration;

/** What the guests need of the embedded phone. Each call copes with an app that has no process. */
public interface Host {
  SystemServer system();

  void play(Input input);

  void pass(Duration time);

  /** Does nothing if there is no main thread. */
  void onMainThread(Runnable task);

  Bitmap screenshot();
}
