package capuchin.system.services;

import android.os.RemoteException;
import capuchin.system.process.Timers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Calls the listeners that the app's process gave to a service. As over Binder, a call comes on the
 * system's thread, never inside the app's own call, and never after that process has died.
 */
public final class Callbacks {
  /** A call of a listener. */
  public interface Call {
    void run() throws RemoteException;
  }

  private final Timers timers;
  private final List<Runnable> deathHandlers = new ArrayList<>();
  private int deaths;

  Callbacks(Timers timers) {
    this.timers = timers;
  }

  public void post(Call call) {
    after(Duration.ZERO, call);
  }

  public Timers.Timer after(Duration delay, Call call) {
    int process = deaths;
    return timers.after(
        delay,
        () -> {
          try {
            if (process == deaths) {
              call.run();
            }
          } catch (RemoteException e) {
            throw new IllegalStateException("a call within one JVM failed", e);
          }
        });
  }

  /** The timer may be null. */
  public void cancel(Timers.Timer timer) {
    timers.cancel(timer);
  }

  /** {@code handler} runs each time that the app's process dies. */
  public void onProcessDeath(Runnable handler) {
    deathHandlers.add(handler);
  }

  void processDied() {
    deaths++;
    deathHandlers.forEach(Runnable::run);
  }
}
