package capuchin.system.services.shell;

import android.os.Bundle;
import com.android.internal.appwidget.IAppWidgetService;
import java.util.LinkedHashMap;
import java.util.Map;

/** Gives ids to widget hosts. No widget is ever placed. */
public final class WidgetService extends IAppWidgetService.Default {
  private final Map<Integer, Integer> hostsById = new LinkedHashMap<>();
  private int lastId;

  @Override
  public int allocateAppWidgetId(String caller, int host) {
    hostsById.put(++lastId, host);
    return lastId;
  }

  @Override
  public void deleteAppWidgetId(String caller, int id) {
    hostsById.remove(id);
  }

  @Override
  public void deleteHost(String caller, int host) {
    hostsById.values().removeIf(owner -> owner == host);
  }

  @Override
  public int[] getAppWidgetIdsForHost(String caller, int host) {
    return hostsById.keySet().stream()
        .filter(id -> hostsById.get(id) == host)
        .mapToInt(id -> id)
        .toArray();
  }

  @Override
  public Bundle getAppWidgetOptions(String caller, int id) {
    return new Bundle();
  }
}
