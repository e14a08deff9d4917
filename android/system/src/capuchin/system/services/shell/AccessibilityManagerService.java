package capuchin.system.services.shell;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.accessibilityservice.IAccessibilityServiceClient;
import android.accessibilityservice.IAccessibilityServiceConnection;
import android.app.ActivityThread;
import android.content.ComponentName;
import android.content.pm.ParceledListSlice;
import android.content.pm.ResolveInfo;
import android.os.Binder;
import android.os.IBinder;
import android.os.RemoteException;
import android.util.Log;
import android.view.accessibility.AccessibilityManager;
import android.view.accessibility.IAccessibilityManager;
import android.view.accessibility.IAccessibilityManagerClient;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.binder.Binders;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Access;
import capuchin.system.packages.SpecialAccess;
import capuchin.system.services.Callbacks;
import capuchin.system.services.GrantedServices;
import com.android.internal.util.IntPair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.xmlpull.v1.XmlPullParserException;

/**
 * Accessibility is off until the person switches on a service of the app's. That gets no events.
 */
public final class AccessibilityManagerService extends IAccessibilityManager.Default {
  private final SpecialAccess access;
  private final List<IAccessibilityManagerClient> clients = new ArrayList<>();
  private int connections;

  public AccessibilityManagerService(CoreServices core, Callbacks callbacks) {
    access = core.permissions().special();
    callbacks.onProcessDeath(clients::clear);
    new GrantedServices(core, callbacks, Access.ACCESSIBILITY, this::connect).start();
  }

  /** The state is the upper half. The lower would name the events that a service wants. */
  @Override
  public long addClient(IAccessibilityManagerClient client, int user) {
    clients.add(client);
    return IntPair.of(state(), 0);
  }

  @Override
  public ParceledListSlice<AccessibilityServiceInfo> getInstalledAccessibilityServiceList(
      int user) {
    return new ParceledListSlice<>(installed());
  }

  @Override
  public List<AccessibilityServiceInfo> getEnabledAccessibilityServiceList(int feedback, int user) {
    List<AccessibilityServiceInfo> enabled =
        access.has(Access.ACCESSIBILITY) ? installed() : new ArrayList<>();
    enabled.removeIf(
        info ->
            (info.feedbackType & feedback) == 0
                && feedback != AccessibilityServiceInfo.FEEDBACK_ALL_MASK);
    return enabled;
  }

  private int state() {
    return access.has(Access.ACCESSIBILITY)
        ? AccessibilityManager.STATE_FLAG_ACCESSIBILITY_ENABLED
        : 0;
  }

  /** As on Android, a service whose description is unreadable is left out. */
  private List<AccessibilityServiceInfo> installed() {
    List<AccessibilityServiceInfo> all = new ArrayList<>();
    for (ResolveInfo service : access.candidates(Access.ACCESSIBILITY)) {
      try {
        all.add(
            new AccessibilityServiceInfo(
                service, ActivityThread.currentActivityThread().getSystemContext()));
      } catch (IOException | XmlPullParserException e) {
        Log.e("AccessibilityManager", "Error while initializing AccessibilityServiceInfo", e);
      }
    }
    return all;
  }

  private void connect(ComponentName name, IBinder binder) throws RemoteException {
    for (IAccessibilityManagerClient client : clients) {
      client.setState(state());
    }
    for (AccessibilityServiceInfo info : installed()) {
      if (name.equals(info.getComponentName())
          && binder instanceof IAccessibilityServiceClient service) {
        Limits.record(LimitKind.ACCESSIBILITY_EVENT);
        service.init(
            Binders.publish(IAccessibilityServiceConnection.class, new Connection(info)),
            ++connections,
            new Binder());
      }
    }
  }

  /** What one service may ask of the system. */
  public static final class Connection extends IAccessibilityServiceConnection.Default {
    private AccessibilityServiceInfo info;

    Connection(AccessibilityServiceInfo info) {
      this.info = info;
    }

    @Override
    public AccessibilityServiceInfo getServiceInfo() {
      return info;
    }

    @Override
    public void setServiceInfo(AccessibilityServiceInfo next) {
      info = next;
    }
  }
}
