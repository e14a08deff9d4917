package capuchin.system.windows;

import android.graphics.ColorSpace;
import android.hardware.OverlayProperties;
import android.hardware.display.DisplayManagerGlobal;
import android.hardware.display.HdrConversionMode;
import android.hardware.display.IDisplayManager;
import android.hardware.display.IDisplayManagerCallback;
import android.hardware.display.WifiDisplayStatus;
import android.os.Build;
import android.view.Display;
import android.view.DisplayInfo;
import capuchin.hidden.Reflect;
import capuchin.system.process.AppThreadProxy;

/** The phone's one display. */
public final class DisplayService extends IDisplayManager.Default {
  private static final int CHANGED =
      Reflect.get(
          DisplayManagerGlobal.class,
          Build.VERSION.SDK_INT < 36 ? "EVENT_DISPLAY_CHANGED" : "EVENT_DISPLAY_BASIC_CHANGED");

  private final Windows windows;
  private final AppThreadProxy app;

  public DisplayService(Windows windows, AppThreadProxy app) {
    this.windows = windows;
    this.app = app;
  }

  @Override
  public DisplayInfo getDisplayInfo(int display) {
    return display == Display.DEFAULT_DISPLAY ? windows.screen().displayInfo() : null;
  }

  @Override
  public int[] getDisplayIds(boolean includeDisabled) {
    return new int[] {Display.DEFAULT_DISPLAY};
  }

  @Override
  public WifiDisplayStatus getWifiDisplayStatus() {
    return new WifiDisplayStatus();
  }

  @Override
  public int getPreferredWideGamutColorSpaceId() {
    return ColorSpace.Named.SRGB.ordinal();
  }

  @Override
  public void registerCallbackWithEventMask(IDisplayManagerCallback callback, long events) {
    windows.onScreenChanged(
        () -> app.send(unused -> callback.onDisplayEvent(Display.DEFAULT_DISPLAY, CHANGED)));
  }

  @Override
  public HdrConversionMode getHdrConversionMode() {
    return new HdrConversionMode(HdrConversionMode.HDR_CONVERSION_UNSUPPORTED);
  }

  @Override
  public OverlayProperties getOverlaySupport() {
    return OverlayProperties.getDefault();
  }
}
