package capuchin.system.providers;

import android.app.IUriGrantsManager;
import android.content.Intent;
import android.content.UriPermission;
import android.content.pm.ParceledListSlice;
import android.net.Uri;
import capuchin.hidden.Reflect;
import capuchin.system.binder.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The URIs that other apps have handed to the app. They stay usable until the next install. */
public final class UriGrants extends IUriGrantsManager.Default {
  private static final int ACCESS =
      Intent.FLAG_GRANT_READ_URI_PERMISSION | Intent.FLAG_GRANT_WRITE_URI_PERMISSION;

  private final Map<Uri, Integer> offered = new LinkedHashMap<>();
  private final Map<Uri, UriPermission> persisted = new LinkedHashMap<>();

  /** {@code flags} are of {@code Intent.FLAG_GRANT_*}. */
  public void grant(Uri uri, int flags) {
    offered.merge(uri, flags, (old, added) -> old | added);
  }

  public boolean covers(Uri uri) {
    return offered.containsKey(uri.buildUpon().clearQuery().build());
  }

  boolean anyMatch(Predicate<Uri> test) {
    return offered.keySet().stream().anyMatch(test);
  }

  @Override
  public void takePersistableUriPermission(Uri uri, int flags, String toPackage, int user) {
    if ((flags & ~ACCESS) != 0) {
      throw Refusal.of(
          new IllegalArgumentException(
              "Requested flags 0x%x, but only 0x3 are allowed".formatted(flags)));
    }
    int needed = flags | Intent.FLAG_GRANT_PERSISTABLE_URI_PERMISSION;
    if ((offered.getOrDefault(uri, 0) & needed) != needed) {
      throw Refusal.of(new SecurityException("No persistable permission grants found for " + uri));
    }
    persist(uri, persistedFlags(uri) | flags);
  }

  @Override
  public void releasePersistableUriPermission(Uri uri, int flags, String toPackage, int user) {
    if (!offered.containsKey(uri)) {
      throw Refusal.of(new SecurityException("No permission grants found for " + uri));
    }
    persist(uri, persistedFlags(uri) & ~flags);
  }

  @Override
  public ParceledListSlice<UriPermission> getUriPermissions(
      String caller, boolean incoming, boolean persistedOnly) {
    return new ParceledListSlice<>(new ArrayList<>(incoming ? persisted.values() : List.of()));
  }

  private int persistedFlags(Uri uri) {
    return persisted.containsKey(uri) ? Reflect.<Integer>get(persisted.get(uri), "mModeFlags") : 0;
  }

  private void persist(Uri uri, int flags) {
    if (flags == 0) {
      persisted.remove(uri);
    } else {
      persisted.put(uri, new UriPermission(uri, flags, System.currentTimeMillis()));
    }
  }
}
