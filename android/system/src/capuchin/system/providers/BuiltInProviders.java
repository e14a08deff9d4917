package capuchin.system.providers;

import android.provider.Settings;
import capuchin.system.components.Core;
import capuchin.system.components.Providers;
import java.util.Map;

/** The content providers that come with the phone. */
public final class BuiltInProviders {
  private BuiltInProviders() {}

  public static void addTo(Providers providers, Core core) {
    Map<String, String> settings = SettingsProvider.defaults();
    providers.add(Settings.AUTHORITY, () -> new SettingsProvider(settings));
  }
}
