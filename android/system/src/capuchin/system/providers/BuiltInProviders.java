package capuchin.system.providers;

import android.provider.CalendarContract;
import android.provider.CallLog;
import android.provider.ContactsContract;
import android.provider.MediaStore;
import android.provider.Settings;
import capuchin.system.components.CoreServices;
import capuchin.system.components.Providers;
import capuchin.system.providers.calendar.CalendarProvider;
import capuchin.system.providers.fonts.FontProvider;
import capuchin.system.providers.media.MediaProvider;
import capuchin.system.providers.media.SampleFiles;
import capuchin.system.providers.people.CallLogProvider;
import capuchin.system.providers.people.ContactsProvider;
import capuchin.system.providers.people.SmsProvider;
import java.util.Map;

/** The content providers that come with the phone. */
public final class BuiltInProviders {
  private BuiltInProviders() {}

  public static void addTo(Providers providers, CoreServices core, UriGrants grants) {
    Map<String, String> settings = SettingsProvider.defaults();
    SettingsProvider.follow(core.permissions().special(), settings);
    providers.add(Settings.AUTHORITY, () -> new SettingsProvider(core, settings));
    SampleFiles.restore(core.storage());
    providers.add(MediaStore.AUTHORITY, () -> new MediaProvider(core, grants));
    providers.add(ContactsContract.AUTHORITY, () -> new ContactsProvider(core, grants));
    providers.add("contacts", () -> new ContactsProvider(core, grants));
    providers.add(CallLog.AUTHORITY, () -> new CallLogProvider(core, grants));
    providers.add("downloads", () -> new DownloadProvider(core));
    providers.add(FontProvider.AUTHORITY, FontProvider::new);
    providers.add("sms", () -> new SmsProvider(core, grants));
    providers.add(CalendarContract.AUTHORITY, () -> new CalendarProvider(core, grants));
    providers.add(SharedDocuments.AUTHORITY, () -> new SharedDocuments(core.storage(), grants));
  }
}
