package capuchin.system.services.shell;

import android.app.ActivityThread;
import android.app.ISearchManager;
import android.app.SearchManager;
import android.app.SearchableInfo;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.PackageManager;
import android.os.Bundle;
import android.os.UserHandle;
import capuchin.system.packages.Components;
import capuchin.system.packages.OtherApps;

/** Finds the app's searchable activities from their meta-data. There is no global search. */
public final class SearchService extends ISearchManager.Default {
  private static final String DEFAULT_SEARCHABLE = "android.app.default_searchable";

  private final Components components;

  public SearchService(Components components) {
    this.components = components;
  }

  @Override
  public SearchableInfo getSearchableInfo(ComponentName activity) {
    SearchableInfo own = searchable(activity);
    ActivityInfo info = find(activity);
    if (own != null || info == null) {
      return own;
    }
    String name = defaultIn(info.metaData);
    if (name == null) {
      name = defaultIn(components.applicationInfo(PackageManager.GET_META_DATA).metaData);
    }
    return name == null || name.isEmpty()
        ? null
        : searchable(ComponentName.createRelative(info.packageName, name));
  }

  @Override
  public ComponentName getGlobalSearchActivity() {
    Intent search = new Intent(SearchManager.INTENT_ACTION_GLOBAL_SEARCH);
    return OtherApps.resolve(search, null, "").activityInfo.getComponentName();
  }

  /** Null unless the activity takes {@code ACTION_SEARCH} and describes its search. */
  private SearchableInfo searchable(ComponentName activity) {
    return components
        .resolve(
            Components.Kind.ACTIVITY,
            new Intent(Intent.ACTION_SEARCH),
            null,
            PackageManager.GET_META_DATA)
        .stream()
        .filter(found -> found.activityInfo.getComponentName().equals(activity))
        .findFirst()
        .map(
            found ->
                SearchableInfo.getActivityMetaData(
                    ActivityThread.currentActivityThread().getSystemContext(),
                    found.activityInfo,
                    UserHandle.USER_SYSTEM))
        .orElse(null);
  }

  private ActivityInfo find(ComponentName activity) {
    return activity == null
        ? null
        : (ActivityInfo)
            components.find(Components.Kind.ACTIVITY, activity, PackageManager.GET_META_DATA);
  }

  private static String defaultIn(Bundle metaData) {
    return metaData == null ? null : metaData.getString(DEFAULT_SEARCHABLE);
  }
}
