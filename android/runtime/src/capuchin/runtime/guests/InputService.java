package capuchin.runtime.guests;

import android.app.IUiAutomationConnection;
import android.app.UiAutomation;
import android.graphics.Point;
import android.view.InputEvent;
import android.view.KeyEvent;
import android.view.MotionEvent;
import capuchin.protocol.Accept;
import capuchin.protocol.Configure;
import capuchin.protocol.Input;
import capuchin.protocol.Key;
import java.util.List;
import java.util.stream.IntStream;

/** Takes the events that {@code UiAutomation} injects. */
final class InputService extends IUiAutomationConnection.Default {
  private final Host host;
  private final ShellActivityManager activities;

  InputService(Host host, ShellActivityManager activities) {
    this.host = host;
    this.activities = activities;
  }

  @Override
  public boolean injectInputEvent(InputEvent event, boolean sync, boolean waitForAnimations) {
    if (event instanceof MotionEvent motion) {
      touch(motion);
    } else if (event instanceof KeyEvent key && key.getAction() == KeyEvent.ACTION_UP) {
      host.play(Input.newBuilder().setKey(Key.newBuilder().setCode(key.getKeyCode())).build());
    }
    return true;
  }

  @Override
  public boolean setRotation(int rotation) {
    boolean sideways =
        rotation == UiAutomation.ROTATION_FREEZE_90 || rotation == UiAutomation.ROTATION_FREEZE_270;
    host.play(
        Input.newBuilder().setConfigure(Configure.newBuilder().setLandscape(sideways)).build());
    return true;
  }

  private void touch(MotionEvent motion) {
    List<Point> fingers =
        IntStream.range(0, motion.getPointerCount())
            .mapToObj(i -> new Point((int) motion.getX(i), (int) motion.getY(i)))
            .toList();
    if (!activities.front().getPackageName().equals(ShellActivityManager.PERMISSION_APP)) {
      host.system().input.inject(motion.getAction(), fingers);
    } else if (motion.getAction() == MotionEvent.ACTION_UP
        && NodeService.allowButton(host).contains(fingers.getFirst().x, fingers.getFirst().y)) {
      host.play(Input.newBuilder().setAccept(Accept.getDefaultInstance()).build());
    }
  }
}
