package capuchin.runtime.guests;

import android.app.UiAutomation;
import android.graphics.Bitmap;
import android.graphics.Point;
import android.os.Looper;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityInteractionClient;
import capuchin.hidden.Reflect;
import capuchin.phone.DeviceAccess;
import java.lang.reflect.Constructor;
import java.time.Duration;

/**
 * Gives the device server Android's own {@code UiAutomation}, with this phone's windows and input
 * at the far end of its two connections.
 */
final class UiAutomationBridge implements DeviceAccess {
  private static final int STATE_CONNECTED = 2;

  private final Looper looper = idleLooper();
  private final Host host;
  private final ShellActivityManager activities;
  private final NodeService nodes;
  private final UiAutomation automation;

  UiAutomationBridge(Host host, ShellActivityManager activities) {
    this.host = host;
    this.activities = activities;
    nodes = new NodeService(host, activities);
    automation = connected(new InputService(host, activities));
  }

  /** Its own way to connect needs a thread, and all threads here are the app's. */
  @SuppressWarnings("deprecation") // the constructor for a process with no context
  private UiAutomation connected(InputService input) {
    UiAutomation made = new UiAutomation(looper, input);
    Reflect.set(made, "mConnectionId", NodeService.CONNECTION_ID);
    Reflect.set(made, "mConnectionState", STATE_CONNECTED);
    return made;
  }

  private static Looper idleLooper() {
    try {
      Constructor<Looper> constructor = Looper.class.getDeclaredConstructor(boolean.class);
      constructor.setAccessible(true);
      return constructor.newInstance(false);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make a looper", e);
    }
  }

  @Override
  public UiAutomation automation() {
    // It is kept in a static field, which each new process of the app's finds empty.
    AccessibilityInteractionClient.addConnection(NodeService.CONNECTION_ID, nodes, false);
    // Making the client takes a main looper, of which there is none between two processes.
    Looper main = Looper.getMainLooper();
    Reflect.set(Looper.class, "sMainLooper", looper);
    AccessibilityInteractionClient.getInstance();
    Reflect.set(Looper.class, "sMainLooper", main);
    return automation;
  }

  @Override
  public Object activityManager() {
    return activities;
  }

  @Override
  public Point displaySize() {
    var screen = host.system().windows.screen();
    return new Point(screen.width(), screen.height());
  }

  @Override
  public Bitmap screenshot() {
    return host.screenshot();
  }

  @Override
  public void sleep(long millis) {
    host.pass(Duration.ofMillis(millis));
    UiAutomation.OnAccessibilityEventListener listener =
        Reflect.get(automation, "mOnAccessibilityEventListener");
    for (String toast : host.system().systemServices.drainToasts()) {
      AccessibilityEvent event =
          new AccessibilityEvent(AccessibilityEvent.TYPE_NOTIFICATION_STATE_CHANGED);
      event.setPackageName(host.system().app.packageName());
      event.getText().add(toast);
      if (listener != null) {
        listener.onAccessibilityEvent(event);
      }
    }
  }
}
