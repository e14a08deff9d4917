package capuchin.runtime;

import android.content.Intent;
import android.graphics.Point;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.View;
import capuchin.agent.DirectCalls;
import capuchin.agent.Keyboard;
import capuchin.agent.calls.Extras;
import capuchin.jvm.Comparisons;
import capuchin.protocol.Configure;
import capuchin.protocol.Direct;
import capuchin.protocol.Gesture;
import capuchin.protocol.Input;
import capuchin.protocol.SendIntent;
import capuchin.protocol.Settle;
import capuchin.protocol.TapNotification;
import capuchin.protocol.Text;
import capuchin.protocol.Trackball;
import capuchin.runtime.intents.Intents;
import capuchin.runtime.shadows.ProcessShadows;
import capuchin.runtime.shadows.SensorShadows;
import capuchin.runtime.trace.Tracing;
import capuchin.system.SystemServer;
import capuchin.system.activities.Activities;
import capuchin.system.services.network.ActiveNetwork;
import capuchin.system.windows.Screen;
import capuchin.system.windows.WindowState;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Plays the engine's inputs, letting virtual time pass as it would for a person. */
final class InputPlayer {
  private static final Duration KEY_HELD = Duration.ofMillis(20);
  private static final Duration BETWEEN_KEYS = Duration.ofMillis(Keyboard.PAUSE_MILLIS);
  private static final Duration COVERED = Duration.ofSeconds(1);

  private final SystemServer system;
  private final RunningApp app;

  private final Screens screens;
  private final Tracing tracing;

  InputPlayer(SystemServer system, RunningApp app, Screens screens, Tracing tracing) {
    this.tracing = tracing;
    this.screens = screens;
    this.system = system;
    this.app = app;
  }

  void play(Input input) {
    switch (input.getKindCase()) {
      case GESTURE -> gesture(input.getGesture());
      case KEY -> key(input.getKey().getCode());
      case TEXT -> type(input.getText());
      case TRACKBALL -> roll(input.getTrackball());
      case CONFIGURE -> configure(input.getConfigure());
      case ACCEPT -> inSystem(() -> system.activities.answerOtherApp(true));
      case KILL_PROCESS -> killInBackground();
      case EDITOR_ACTION -> inFocusedWindow(Keyboard::pressActionKey);
      case COVER -> cover();
      case TAP_NOTIFICATION -> tap(input.getTapNotification());
      case SEND_INTENT -> send(input.getSendIntent());
      case DIRECT -> call(input.getDirect());
      case TRIM_MEMORY -> system.incomingIntents.trimMemory(input.getTrimMemory().getLevel());
      case SENSOR_READING ->
          SensorShadows.report(
              input.getSensorReading().getType(), input.getSensorReading().getValuesList());
      default -> throw new IllegalArgumentException("an input of no known kind");
    }
  }

  /** The system may call the app's providers, whose code must run on one of its threads. */
  private void inSystem(Runnable task) {
    system.timers.after(Duration.ZERO, task);
  }

  private void call(Direct direct) {
    Comparisons.watch(direct.getText());
    system.windows.setTouchMode(true);
    app.onMainThread(() -> DirectCalls.perform(direct, screens.targets()));
  }

  private void cover() {
    if (system.activities.cover()) {
      app.pass(COVERED);
      system.activities.uncover();
    }
  }

  private void tap(TapNotification tap) {
    inSystem(() -> system.systemServices.shade().tap(tap.getIndex(), tap.getButton()));
  }

  private void send(SendIntent intent) {
    if (intent.getComponent().isEmpty()) {
      inSystem(() -> system.incomingIntents.broadcast(intent.getAction()));
      return;
    }
    if (intent.getVerbatim()) {
      sendVerbatim(intent);
      return;
    }
    inSystem(
        () ->
            system.incomingIntents.open(
                intent.getComponent(),
                intent.getAction(),
                intent.getCategoriesList(),
                intent.getData(),
                intent.getType()));
  }

  private void sendVerbatim(SendIntent described) {
    Intent bare = Extras.bare(described, system.app.packageName());
    app.pass(Duration.ZERO); // a new process has no main thread to post to yet
    app.onMainThread(
        () -> {
          if (described.getRecipient() == SendIntent.Recipient.PROVIDER) {
            Intents.callProvider(described);
          } else if (described.getExtrasCount() == 0) {
            inSystem(() -> deliver(bare, described));
          } else {
            Intents.withExtras(bare, described, ProcessShadows.appClasses())
                .ifPresent(intent -> inSystem(() -> deliver(intent, described)));
          }
        });
  }

  private void deliver(Intent intent, SendIntent described) {
    if (described.getRecipient() == SendIntent.Recipient.SERVICE) {
      system.services.start(intent, intent.getType());
    } else if (described.getRecipient() == SendIntent.Recipient.RECEIVER) {
      system.broadcasts.send(intent);
    } else if (described.getForced()) {
      system.incomingIntents.openFromInside(intent);
    } else {
      system.incomingIntents.openFromOutside(intent);
    }
  }

  private void gesture(Gesture gesture) {
    List<Point> last = null;
    int place = 0;
    for (int i = 0; i < gesture.getFramesCount(); i++) {
      Gesture.Frame frame = gesture.getFrames(i);
      List<Point> fingers = frame.getFingersList().stream().map(InputPlayer::point).toList();
      if (last == null) {
        tracing.touch(place, fingers.getFirst());
        tracing.chooseWindow(system.input::rivalFrames, fingers.getFirst());
        system.input.fingersDown(fingers);
      } else {
        app.pass(Duration.ofMillis(frame.getAfterMillis()));
        boolean moves = !fingers.equals(last);
        place = moves ? i : place;
        tracing.touch(place, fingers.getFirst());
        if (moves) {
          system.input.fingersMove(fingers);
        }
      }
      last = fingers;
    }
    if (last != null) {
      system.input.fingersUp(last);
    }
  }

  private void key(int code) {
    if (code == KeyEvent.KEYCODE_HOME) {
      system.activities.pressHome();
    } else if (system.activities.front().filter(Activities.Front::foreign).isPresent()) {
      if (code == KeyEvent.KEYCODE_BACK) {
        system.activities.answerOtherApp(false);
      }
    } else {
      system.input.key(KeyEvent.ACTION_DOWN, code);
      app.pass(KEY_HELD);
      system.input.key(KeyEvent.ACTION_UP, code);
    }
  }

  private void configure(Configure change) {
    if (change.hasNetwork()) {
      system.systemServices.switchNetwork(ActiveNetwork.Kind.valueOf(change.getNetwork().name()));
    }
    if (change.hasDoNotDisturb()) {
      system.systemServices.ringer().setDoNotDisturb(change.getDoNotDisturb());
    }
    if (change.hasSdCard()) {
      system.incomingIntents.moveSdCard(change.getSdCard());
    }
    Screen.Settings now = system.windows.screen().settings();
    system.activities.configure(
        new Screen.Settings(
            change.hasLocale() ? Locale.forLanguageTag(change.getLocale()) : now.locale(),
            change.hasDark() ? change.getDark() : now.dark(),
            change.hasFontScale() ? change.getFontScale() : now.fontScale(),
            change.hasLandscape() ? change.getLandscape() : now.heldSideways()));
  }

  private void killInBackground() {
    system.activities.pressHome();
    app.settle(Settle.getDefaultInstance());
    // Android kills no app that has yet to save its state.
    app.onMainThread(() -> {});
    app.doom();
  }

  /** Each key goes to the field that has the focus by then, until another window comes. */
  private void type(Text typed) {
    String text = typed.getText();
    boolean replaces = !typed.getAtCursor();
    if (replaces) {
      Comparisons.watch(text);
    }
    List<String> keys = Keyboard.keysOf(text);
    inFocusedWindow(
        root -> {
          if (replaces) {
            tracing.type(root, text);
            Keyboard.replaceText(root, keys.getFirst());
          } else {
            Keyboard.insertText(root, keys.getFirst());
          }
        });
    WindowState window = system.windows.focused();
    for (String key : keys.subList(1, keys.size())) {
      app.pass(BETWEEN_KEYS);
      if (system.windows.focused() != window) {
        return;
      }
      inFocusedWindow(root -> Keyboard.insertText(root, key));
    }
  }

  private void inFocusedWindow(Consumer<View> action) {
    app.onMainThread(
        () -> {
          WindowState window = system.windows.focused();
          if (window != null) {
            action.accept(window.root().getView());
          }
        });
  }

  private void roll(Trackball trackball) {
    trackball
        .getMovesList()
        .forEach(move -> system.input.trackball(MotionEvent.ACTION_MOVE, point(move)));
    if (trackball.getClick()) {
      system.input.trackball(MotionEvent.ACTION_DOWN, new Point());
      system.input.trackball(MotionEvent.ACTION_UP, new Point());
    }
  }

  private static Point point(capuchin.protocol.Point point) {
    return new Point(point.getX(), point.getY());
  }
}
