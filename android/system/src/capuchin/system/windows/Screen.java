package capuchin.system.windows;

import android.app.WindowConfiguration;
import android.content.res.Configuration;
import android.graphics.Rect;
import android.os.Build;
import android.os.LocaleList;
import android.util.DisplayMetrics;
import android.view.Display;
import android.view.DisplayCutout;
import android.view.DisplayInfo;
import android.view.DisplayShape;
import android.view.InsetsSource;
import android.view.InsetsState;
import android.view.Surface;
import android.view.WindowInsets;
import android.view.WindowManager;
import capuchin.hidden.Reflect;
import java.util.List;
import java.util.Locale;

/** The display as it is now turned, and the configuration and system bars that follow from it. */
public record Screen(
    int uprightWidth, int uprightHeight, int density, Settings settings, boolean landscape) {
  /** What the person has chosen, and how they hold the phone. */
  public record Settings(Locale locale, boolean dark, float fontScale, boolean heldSideways) {}

  private static final int STATUS_BAR_DP = 24;
  private static final int NAVIGATION_BAR_DP = 24;
  private static final float REFRESH_RATE = 60;
  private static final float SCREEN_NITS = 500;

  public Screen turned(boolean toLandscape) {
    return new Screen(uprightWidth, uprightHeight, density, settings, toLandscape);
  }

  public Screen with(Settings changed) {
    return new Screen(uprightWidth, uprightHeight, density, changed, landscape);
  }

  public boolean isLarge() {
    return uprightWidth * DisplayMetrics.DENSITY_DEFAULT / density
        >= WindowManager.LARGE_SCREEN_SMALLEST_SCREEN_WIDTH_DP;
  }

  public int width() {
    return landscape ? uprightHeight : uprightWidth;
  }

  public int height() {
    return landscape ? uprightWidth : uprightHeight;
  }

  public Rect bounds() {
    return new Rect(0, 0, width(), height());
  }

  /** The part between the system bars. */
  public Rect content() {
    return new Rect(0, pixels(STATUS_BAR_DP), width(), height() - pixels(NAVIGATION_BAR_DP));
  }

  int rotation() {
    return landscape ? Surface.ROTATION_90 : Surface.ROTATION_0;
  }

  public Configuration configuration() {
    Configuration config = new Configuration();
    config.setToDefaults();
    config.setLocales(new LocaleList(settings.locale()));
    config.fontScale = settings.fontScale();
    config.densityDpi = density;
    config.fontWeightAdjustment = 0;
    config.orientation =
        landscape ? Configuration.ORIENTATION_LANDSCAPE : Configuration.ORIENTATION_PORTRAIT;
    config.screenWidthDp = dp(content().width());
    config.screenHeightDp = dp(content().height());
    config.smallestScreenWidthDp = dp(Math.min(uprightWidth, uprightHeight));
    config.compatScreenWidthDp = config.screenWidthDp;
    config.compatScreenHeightDp = config.screenHeightDp;
    config.compatSmallestScreenWidthDp = config.smallestScreenWidthDp;
    config.screenLayout =
        Configuration.reduceScreenLayout(
                Configuration.resetScreenLayout(config.screenLayout),
                dp(Math.max(uprightWidth, uprightHeight)),
                config.smallestScreenWidthDp)
            | Configuration.SCREENLAYOUT_ROUND_NO;
    config.touchscreen = Configuration.TOUCHSCREEN_FINGER;
    config.keyboard = Configuration.KEYBOARD_NOKEYS;
    config.keyboardHidden = Configuration.KEYBOARDHIDDEN_NO;
    config.hardKeyboardHidden = Configuration.HARDKEYBOARDHIDDEN_YES;
    config.navigation = Configuration.NAVIGATION_NONAV;
    config.navigationHidden = Configuration.NAVIGATIONHIDDEN_YES;
    config.uiMode =
        Configuration.UI_MODE_TYPE_NORMAL
            | (settings.dark() ? Configuration.UI_MODE_NIGHT_YES : Configuration.UI_MODE_NIGHT_NO);
    config.colorMode =
        Configuration.COLOR_MODE_WIDE_COLOR_GAMUT_NO | Configuration.COLOR_MODE_HDR_NO;
    WindowConfiguration window = config.windowConfiguration;
    window.setBounds(bounds());
    window.setMaxBounds(bounds());
    window.setAppBounds(content());
    window.setRotation(rotation());
    window.setDisplayRotation(rotation());
    window.setWindowingMode(WindowConfiguration.WINDOWING_MODE_FULLSCREEN);
    return config;
  }

  DisplayInfo displayInfo() {
    DisplayInfo info = new DisplayInfo();
    info.name = "Built-in Screen";
    info.uniqueId = "local:0";
    info.type = Display.TYPE_INTERNAL;
    info.state = Display.STATE_ON;
    info.committedState = Display.STATE_ON;
    info.rotation = rotation();
    info.logicalWidth = width();
    info.logicalHeight = height();
    info.appWidth = content().width();
    info.appHeight = content().height();
    info.smallestNominalAppWidth = uprightWidth;
    info.smallestNominalAppHeight = turned(true).content().height();
    info.largestNominalAppWidth = uprightHeight;
    info.largestNominalAppHeight = turned(false).content().height();
    info.logicalDensityDpi = density;
    info.physicalXDpi = density;
    info.physicalYDpi = density;
    info.modeId = 1;
    info.defaultModeId = 1;
    info.renderFrameRate = REFRESH_RATE;
    info.supportedModes =
        new Display.Mode[] {new Display.Mode(1, uprightWidth, uprightHeight, REFRESH_RATE)};
    if (Build.VERSION.SDK_INT < 37) {
      Reflect.set(info, "appsSupportedModes", info.supportedModes);
    } else {
      Reflect.set(info, "frameRateVelocityMapping", List.of());
    }
    if (Build.VERSION.SDK_INT >= 36) {
      Reflect.set(info, "supportedRefreshRates", new float[] {REFRESH_RATE});
      Class<?> rates = Reflect.type("android.view.FrameRateCategoryRate");
      Reflect.set(
          info, "frameRateCategoryRate", Reflect.construct(rates, REFRESH_RATE, REFRESH_RATE));
    }
    info.hdrCapabilities = new Display.HdrCapabilities(new int[0], SCREEN_NITS, SCREEN_NITS, 0);
    info.displayShape = DisplayShape.createDefaultDisplayShape(width(), height(), false);
    info.supportedColorModes = new int[] {Display.COLOR_MODE_DEFAULT};
    return info;
  }

  /** The system bars, of which those among {@code visibleTypes} show. */
  InsetsState insets(int visibleTypes) {
    InsetsState state = new InsetsState();
    state.setDisplayFrame(bounds());
    state.setDisplayCutout(DisplayCutout.NO_CUTOUT);
    addBar(
        state,
        WindowInsets.Type.statusBars(),
        new Rect(0, 0, width(), content().top),
        visibleTypes);
    addBar(
        state,
        WindowInsets.Type.navigationBars(),
        new Rect(0, content().bottom, width(), height()),
        visibleTypes);
    return state;
  }

  private static void addBar(InsetsState state, int type, Rect frame, int visibleTypes) {
    InsetsSource bar = new InsetsSource(InsetsSource.createId(null, 0, type), type);
    bar.setFrame(frame);
    bar.setVisible((visibleTypes & type) != 0);
    state.addSource(bar);
  }

  private int pixels(int dp) {
    return dp * density / 160;
  }

  private int dp(int pixels) {
    return pixels * 160 / density;
  }
}
