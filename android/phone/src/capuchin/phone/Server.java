package capuchin.phone;

import android.app.UiAutomation;
import android.graphics.Bitmap;
import android.graphics.Point;
import android.os.HandlerThread;
import android.os.Looper;
import android.os.SystemClock;
import capuchin.hidden.ShellAccess;

/** The device server on a phone. {@code app_process} runs it as the shell's user. */
public final class Server implements DeviceAccess {
  private final UiAutomation automation;

  private Server(UiAutomation automation) {
    this.automation = automation;
  }

  /** The one argument is the name of the socket. */
  @SuppressWarnings("deprecation") // Android prepares no main looper for such a process
  public static void main(String[] args) {
    int status = 0;
    try {
      Looper.prepareMainLooper();
      serve(args[0]);
    } catch (Throwable trouble) {
      // Left uncaught, it would go to the log, and not to the engine.
      trouble.printStackTrace();
      status = 1;
    }
    System.exit(status);
  }

  private static void serve(String socket) throws Exception {
    HandlerThread events = new HandlerThread("events");
    events.start();
    Server server = new Server(ShellAccess.connect(events.getLooper()));
    try {
      Connection.serve(socket, new ServerSession(server)::answer);
    } finally {
      ShellAccess.setController(server.activityManager(), null);
      ShellAccess.disconnect(server.automation);
    }
  }

  @Override
  public UiAutomation automation() {
    return automation;
  }

  @Override
  public Object activityManager() {
    return ShellAccess.activityManager();
  }

  @Override
  public Point displaySize() {
    return ShellAccess.displaySize();
  }

  @Override
  public Bitmap screenshot() {
    return automation.takeScreenshot();
  }

  @Override
  public void sleep(long millis) {
    SystemClock.sleep(millis);
  }
}
