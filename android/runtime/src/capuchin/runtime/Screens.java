package capuchin.runtime;

import android.view.WindowManager.LayoutParams;
import capuchin.agent.Nodes;
import capuchin.agent.Target;
import capuchin.agent.TreeReader;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.protocol.Notification;
import capuchin.protocol.Screen;
import capuchin.protocol.Window;
import capuchin.system.SystemServer;
import capuchin.system.services.notifications.NotificationShade;
import capuchin.system.windows.WindowState;
import java.util.ArrayList;
import java.util.List;

/** Describes what is on the screen. With an activity in front, call it on the main thread. */
final class Screens {
  private final List<List<Target>> targets = new ArrayList<>();

  /** By its indices in the screen that was described last. */
  Target target(int window, int node) {
    return targets.get(window).get(node);
  }

  List<List<Target>> targets() {
    return targets;
  }

  /** Lets go of the views of a process that has ended, and so of all that they lead to. */
  void forget() {
    targets.clear();
  }

  static Screen.Builder home(SystemServer system) {
    return Screen.newBuilder()
        .setWidth(system.windows.screen().width())
        .setHeight(system.windows.screen().height());
  }

  Screen describe(SystemServer system) {
    forget();
    Screen.Builder screen =
        home(system)
            .addAllToasts(system.systemServices.drainToasts())
            .addAllBroadcasts(system.incomingIntents.heardBroadcasts())
            .setWatchesNetwork(system.systemServices.isNetworkWatched())
            .setWatchesStorage(system.incomingIntents.isStorageWatched());
    for (NotificationShade.Entry entry : system.systemServices.shade().entries()) {
      screen.addNotifications(
          Notification.newBuilder().setTitle(entry.title()).addAllButtons(entry.buttons()));
    }
    system
        .activities
        .front()
        .ifPresent(
            front ->
                screen
                    .setActivity(front.name())
                    .setOwner(front.foreign() ? Screen.Owner.OTHER_APP : Screen.Owner.APP));
    List<WindowState> touchable = system.windows.touchable();
    for (WindowState state : system.windows.shown()) {
      Window.Builder window =
          Window.newBuilder()
              .setKind(kindOf(state.attributes()))
              .setBounds(Nodes.rect(state.frame()))
              .setFocused(state == system.windows.focused())
              .setTouchable(touchable.contains(state));
      targets.add(
          new TreeReader(window, state.frame(), view -> Limits.count(LimitKind.VIRTUAL_VIEWS, view))
              .read(state.root().getView()));
      screen.addWindows(window);
    }
    return screen.build();
  }

  private static Window.Kind kindOf(LayoutParams window) {
    if (window.type == LayoutParams.TYPE_BASE_APPLICATION) {
      return Window.Kind.ACTIVITY;
    } else if (window.type <= LayoutParams.LAST_APPLICATION_WINDOW) {
      return Window.Kind.DIALOG;
    }
    return window.type <= LayoutParams.LAST_SUB_WINDOW ? Window.Kind.POPUP : Window.Kind.OVERLAY;
  }
}
