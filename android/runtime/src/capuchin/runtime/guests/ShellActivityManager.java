package capuchin.runtime.guests;

import android.app.ActivityManager.RunningTaskInfo;
import android.app.IActivityController;
import android.app.IActivityManager;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.os.RemoteException;
import capuchin.protocol.Crash;
import capuchin.system.activities.Activities;
import capuchin.system.process.AppIdentity;
import java.util.List;

/** The activity manager as the shell's user sees it. */
final class ShellActivityManager extends IActivityManager.Default {
  static final String PERMISSION_APP = "com.android.permissioncontroller";

  private final Host host;
  private IActivityController controller =
      new IActivityController.Default() {
        @Override
        public boolean activityStarting(Intent intent, String packageName) {
          return true;
        }
      };

  ShellActivityManager(Host host) {
    this.host = host;
  }

  ComponentName front() {
    Activities.Front front = host.system().activities.front().orElse(null);
    if (front == null) {
      return new ComponentName("com.android.launcher3", "com.android.launcher3.Launcher");
    } else if (!front.foreign()) {
      return new ComponentName(host.system().app.packageName(), front.name());
    }
    return new ComponentName(
        front.name().equals(PackageManager.ACTION_REQUEST_PERMISSIONS)
            ? PERMISSION_APP
            : "com.android.other",
        front.name());
  }

  @Override
  public List<RunningTaskInfo> getTasks(int most) {
    RunningTaskInfo task = new RunningTaskInfo();
    task.topActivity = front();
    return List.of(task);
  }

  @Override
  public void setActivityController(IActivityController given, boolean isMonkey) {
    controller = given;
  }

  boolean mayStart(Intent intent) {
    try {
      return controller.activityStarting(intent, host.system().app.packageName());
    } catch (RemoteException e) {
      throw new IllegalStateException(e);
    }
  }

  void tellOf(Crash crash) {
    String process = host.system().app.packageName();
    Crash.Thrown first = crash.getChain(0);
    try {
      if (crash.getHang()) {
        controller.appEarlyNotResponding(process, AppIdentity.PID, first.getMessage());
        controller.appNotResponding(process, AppIdentity.PID, "");
      } else {
        controller.appCrashed(
            process, AppIdentity.PID, first.getClassName(), first.getMessage(), 0, printed(crash));
      }
    } catch (RemoteException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String printed(Crash crash) {
    StringBuilder text = new StringBuilder();
    for (Crash.Thrown thrown : crash.getChainList()) {
      text.append(text.isEmpty() ? "" : "Caused by: ").append(thrown.getClassName());
      text.append(thrown.getMessage().isEmpty() ? "" : ": " + thrown.getMessage()).append('\n');
      for (Crash.Frame frame : thrown.getFramesList()) {
        String file = frame.getFile().isEmpty() ? null : frame.getFile();
        StackTraceElement element =
            new StackTraceElement(
                frame.getClassName(),
                frame.getMethod(),
                file,
                frame.getLine() > 0 ? frame.getLine() : -1);
        text.append("\tat ").append(element).append('\n');
      }
    }
    return text.toString();
  }
}
