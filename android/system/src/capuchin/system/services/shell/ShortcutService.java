package capuchin.system.services.shell;

import android.content.Intent;
import android.content.pm.IShortcutService;
import android.content.pm.ParceledListSlice;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import capuchin.system.binder.ByName;
import capuchin.system.binder.Parcels;
import capuchin.system.binder.Refusal;
import com.android.internal.infra.AndroidFuture;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the app's dynamic shortcuts. The launcher pins none. */
@SuppressWarnings("rawtypes") // The interface has raw types.
public final class ShortcutService extends IShortcutService.Default {
  private static final int MAX_SHORTCUTS = 15;
  private static final int MAX_ICON_PIXELS = 252;

  private final Map<String, ShortcutInfo> shortcuts = new LinkedHashMap<>();

  @Override
  public boolean setDynamicShortcuts(String caller, ParceledListSlice list, int user) {
    enforceRoom(list.getList().size());
    shortcuts.clear();
    return addDynamicShortcuts(caller, list, user);
  }

  @Override
  public boolean addDynamicShortcuts(String caller, ParceledListSlice list, int user) {
    List<ShortcutInfo> added = copyOf(list);
    enforceRoom(
        shortcuts.size()
            + added.stream().filter(one -> !shortcuts.containsKey(one.getId())).count());
    added.forEach(this::put);
    return true;
  }

  @Override
  public void pushDynamicShortcut(String caller, ShortcutInfo shortcut, int user) {
    if (!shortcuts.containsKey(shortcut.getId()) && shortcuts.size() == MAX_SHORTCUTS) {
      shortcuts.remove(
          Collections.max(shortcuts.values(), Comparator.comparingInt(ShortcutInfo::getRank))
              .getId());
    }
    put(Parcels.copy(shortcut, ShortcutInfo.CREATOR));
  }

  @Override
  public boolean updateShortcuts(String caller, ParceledListSlice list, int user) {
    for (ShortcutInfo update : copyOf(list)) {
      ShortcutInfo old = shortcuts.get(update.getId());
      if (old != null) {
        old.copyNonNullFieldsFrom(update);
      }
    }
    return true;
  }

  @Override
  public void removeDynamicShortcuts(String caller, List<String> ids, int user) {
    ids.forEach(shortcuts::remove);
  }

  @Override
  public void removeLongLivedShortcuts(String caller, List<String> ids, int user) {
    removeDynamicShortcuts(caller, ids, user);
  }

  @Override
  public void disableShortcuts(
      String caller, List<String> ids, CharSequence message, int messageId, int user) {
    removeDynamicShortcuts(caller, ids, user);
  }

  @Override
  public void removeAllDynamicShortcuts(String caller, int user) {
    shortcuts.clear();
  }

  @Override
  public ParceledListSlice<ShortcutInfo> getShortcuts(String caller, int match, int user) {
    List<ShortcutInfo> found = new ArrayList<>();
    if ((match & ShortcutManager.FLAG_MATCH_DYNAMIC) != 0) {
      shortcuts
          .values()
          .forEach(one -> found.add(one.clone(ShortcutInfo.CLONE_REMOVE_FOR_CREATOR)));
    }
    return new ParceledListSlice<>(found);
  }

  @ByName
  public boolean requestPinShortcut(@ByName.Optional AndroidFuture<String> ret) {
    if (ret != null) {
      ret.complete(String.valueOf(false));
    }
    return false;
  }

  @ByName
  public Intent createShortcutResultIntent(@ByName.Optional AndroidFuture<Intent> ret) {
    if (ret != null) {
      ret.complete(null);
    }
    return null;
  }

  @Override
  public int getMaxShortcutCountPerActivity(String caller, int user) {
    return MAX_SHORTCUTS;
  }

  /** An app in the foreground is never throttled. */
  @Override
  public int getRemainingCallCount(String caller, int user) {
    return Integer.MAX_VALUE;
  }

  @Override
  public int getIconMaxDimensions(String caller, int user) {
    return MAX_ICON_PIXELS;
  }

  private void put(ShortcutInfo shortcut) {
    shortcut.addFlags(ShortcutInfo.FLAG_DYNAMIC);
    shortcuts.put(shortcut.getId(), shortcut);
  }

  private static void enforceRoom(long count) {
    if (count > MAX_SHORTCUTS) {
      throw Refusal.of(new IllegalArgumentException("Max number of dynamic shortcuts exceeded"));
    }
  }

  private static List<ShortcutInfo> copyOf(ParceledListSlice<?> list) {
    return list.getList().stream()
        .map(one -> Parcels.copy((ShortcutInfo) one, ShortcutInfo.CREATOR))
        .toList();
  }
}
