package capuchin.runtime;

import android.view.WindowManager.LayoutParams;
import capuchin.agent.Nodes;
import capuchin.agent.TreeReader;
import capuchin.jvm.Limits;
import capuchin.protocol.Screen;
import capuchin.protocol.Window;
import capuchin.system.SystemServer;
import capuchin.system.windows.WindowState;
import java.util.List;

/** Describes what is on the screen. With an activity in front, call it on the main thread. */
final class Screens {
  private Screens() {}

  static Screen describe(SystemServer system) {
    Screen.Builder screen =
        Screen.newBuilder()
            .setWidth(system.windows.screen().width())
            .setHeight(system.windows.screen().height())
            .addAllToasts(system.peripherals.drainToasts());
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
      new TreeReader(window, state.frame(), view -> Limits.record("the inner parts of " + view))
          .read(state.root().getView());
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
