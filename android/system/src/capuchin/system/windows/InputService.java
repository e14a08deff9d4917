package capuchin.system.windows;

import android.hardware.input.IInputManager;
import android.view.InputDevice;
import android.view.KeyCharacterMap;

/** The input devices: the virtual keyboard, and a touch screen. */
public final class InputService extends IInputManager.Default {
  private static final int TOUCH_SCREEN = 0;

  @Override
  public int[] getInputDeviceIds() {
    return new int[] {KeyCharacterMap.VIRTUAL_KEYBOARD, TOUCH_SCREEN};
  }

  @Override
  public InputDevice getInputDevice(int id) {
    boolean keys = id == KeyCharacterMap.VIRTUAL_KEYBOARD;
    return new InputDevice.Builder()
        .setId(id)
        .setName(keys ? "Virtual" : "Touch screen")
        .setSources(keys ? InputDevice.SOURCE_KEYBOARD : InputDevice.SOURCE_TOUCHSCREEN)
        .setKeyCharacterMap(KeyCharacterMap.load(id))
        .build();
  }
}
