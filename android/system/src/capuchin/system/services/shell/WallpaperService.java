package capuchin.system.services.shell;

import android.app.IWallpaperManager;
import android.app.WallpaperColors;
import android.content.res.Resources;
import android.graphics.Color;
import capuchin.system.binder.Refusal;

/** The wallpaper manager. The wallpaper is always Android's built-in one. */
public final class WallpaperService extends IWallpaperManager.Default {
  private int width;
  private int height;

  @Override
  public boolean isWallpaperSupported(String caller) {
    return true;
  }

  @Override
  public boolean isSetWallpaperAllowed(String caller) {
    return true;
  }

  @Override
  public void setDimensionHints(int width, int height, String caller, int display) {
    if (width <= 0 || height <= 0) {
      throw Refusal.of(new IllegalArgumentException("width and height must be > 0"));
    }
    this.width = width;
    this.height = height;
  }

  @Override
  public int getWidthHint(int display) {
    return width > 0 ? width : longerSide();
  }

  @Override
  public int getHeightHint(int display) {
    return height > 0 ? height : longerSide();
  }

  @Override
  public WallpaperColors getWallpaperColors(int which, int user, int display) {
    return new WallpaperColors(Color.valueOf(Color.DKGRAY), null, null);
  }

  private static int longerSide() {
    var screen = Resources.getSystem().getDisplayMetrics();
    return Math.max(screen.widthPixels, screen.heightPixels);
  }
}
