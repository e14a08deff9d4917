package capuchin.jvm;

import java.time.Duration;

/** One life of the app's process: its threads, which run only inside {@link #run}. */
public final class AppProcess {
  /** Told once how the process ended, on the app thread that ended it. */
  public interface Listener {
    void crashed(Thread thread, Throwable error);

    void exited(int status);
  }

  private AppProcess() {}

  public static AppProcess start(long seed, Listener listener) { throw unfinished(); }
  public Thread spawn(String name, Runnable body) { throw unfinished(); }
  public Outcome run(Duration horizon, Duration bound, long maxWork) { throw unfinished(); }
  public Outcome runFor(Duration time, long maxWork) { throw unfinished(); }
  public long work() { throw unfinished(); }
  public boolean hasEnded() { throw unfinished(); }
  public boolean kill() { throw unfinished(); }
  public static boolean isAppThread() { throw unfinished(); }
  public static void yieldTurn() { throw unfinished(); }
  public static void stopRun() { throw unfinished(); }
  public static void exit(int status) { throw unfinished(); }
  public static void startOutside(Thread thread) { throw unfinished(); }

  private static RuntimeException unfinished() { return new UnsupportedOperationException("not written yet"); }
}
