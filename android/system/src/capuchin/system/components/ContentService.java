package capuchin.system.components;

import android.database.IContentObserver;
import android.net.Uri;
import capuchin.system.packages.Components;
import capuchin.system.packages.Permissions;
import capuchin.system.process.AppThreadProxy;
import capuchin.system.process.Timers;
import capuchin.system.services.accounts.SyncSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Tells content observers of changes. */
public final class ContentService extends SyncSettings {
  private record Watch(Uri uri, boolean descendants, IContentObserver observer) {
    boolean concerns(Uri changed) {
      return isAtOrBelow(uri, changed) || descendants && isAtOrBelow(changed, uri);
    }
  }

  private final AppThreadProxy app;
  private final Timers timers;
  private final List<Watch> watches = new ArrayList<>();

  public ContentService(
      Components components, Permissions permissions, AppThreadProxy app, Timers timers) {
    super(components, permissions);
    this.app = app;
    this.timers = timers;
  }

  @Override
  public void registerContentObserver(
      Uri uri, boolean descendants, IContentObserver observer, int user, int targetSdk) {
    watches.add(new Watch(uri, descendants, observer));
  }

  @Override
  public void unregisterContentObserver(IContentObserver observer) {
    watches.removeIf(watch -> watch.observer() == observer);
  }

  @Override
  public void notifyChange(
      Uri[] uris,
      IContentObserver cause,
      boolean tellCause,
      int flags,
      int user,
      int targetSdk,
      String caller) {
    for (Watch watch : watches) {
      Uri[] changed = Arrays.stream(uris).filter(watch::concerns).toArray(Uri[]::new);
      boolean self = watch.observer() == cause;
      if (changed.length > 0 && (!self || tellCause)) {
        // An observer with no handler runs on the system's thread, never inside the caller.
        timers.after(Duration.ZERO, () -> tell(watch, self, changed, flags));
      }
    }
  }

  public void processDied() {
    watches.clear();
  }

  private void tell(Watch watch, boolean self, Uri[] changed, int flags) {
    if (watches.contains(watch)) {
      app.send(unused -> watch.observer().onChangeEtc(self, changed, flags, 0));
    }
  }

  private static boolean isAtOrBelow(Uri uri, Uri ancestor) {
    List<String> path = uri.getPathSegments();
    List<String> prefix = ancestor.getPathSegments();
    return Objects.equals(uri.getAuthority(), ancestor.getAuthority())
        && path.size() >= prefix.size()
        && path.subList(0, prefix.size()).equals(prefix);
  }
}
