package capuchin.system.apps;

import android.app.IApplicationThread;
import android.app.SearchManager;
import android.content.ClipData;
import android.content.ClipDescription;
import android.content.Intent;
import android.media.AudioManager;
import android.net.Uri;
import android.provider.MediaStore;
import capuchin.system.activities.Activities;
import capuchin.system.components.CoreServices;
import capuchin.system.providers.SharedDocuments;
import capuchin.system.providers.UriGrants;
import capuchin.system.providers.media.SampleFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The intents that other apps and the system send of their own accord. */
public final class IncomingIntents {
  private static final int TRIM_MEMORY_COMPLETE = 80;

  private static final String TEXT = "Sample text";
  private static final Uri SD_CARD = Uri.parse("file:///storage/1A2B-3C4D");

  /** These may come at any moment, and carry nothing that a receiver could miss. */
  private static final List<String> BROADCASTS =
      List.of(
          Intent.ACTION_TIME_CHANGED,
          Intent.ACTION_TIME_TICK,
          Intent.ACTION_DATE_CHANGED,
          Intent.ACTION_POWER_CONNECTED,
          Intent.ACTION_POWER_DISCONNECTED,
          Intent.ACTION_BATTERY_LOW,
          Intent.ACTION_BATTERY_OKAY,
          Intent.ACTION_USER_PRESENT,
          AudioManager.ACTION_AUDIO_BECOMING_NOISY);

  private static final List<String> CARD_IN =
      List.of(Intent.ACTION_MEDIA_CHECKING, Intent.ACTION_MEDIA_MOUNTED);
  private static final List<String> CARD_OUT =
      List.of(
          Intent.ACTION_MEDIA_EJECT, Intent.ACTION_MEDIA_UNMOUNTED, Intent.ACTION_MEDIA_REMOVED);

  private final CoreServices core;
  private final Activities activities;
  private final UriGrants grants;
  private boolean hasCard;

  public IncomingIntents(CoreServices core, Activities activities, UriGrants grants) {
    this.core = core;
    this.activities = activities;
    this.grants = grants;
  }

  public void trimMemory(int level) {
    core.link().send(app -> app.scheduleTrimMemory(level));
    if (level >= TRIM_MEMORY_COMPLETE) {
      core.link().send(IApplicationThread::scheduleLowMemory);
    }
  }

  public List<String> heardBroadcasts() {
    return BROADCASTS.stream().filter(action -> core.broadcasts().isHeard(action)).toList();
  }

  public boolean isStorageWatched() {
    return Stream.concat(CARD_IN.stream(), CARD_OUT.stream()).anyMatch(core.broadcasts()::isHeard);
  }

  public void broadcast(String action) {
    Intent intent = new Intent(action);
    if (action.equals(Intent.ACTION_TIME_CHANGED)) {
      intent.addFlags(Intent.FLAG_RECEIVER_INCLUDE_BACKGROUND);
    } else if (action.equals(Intent.ACTION_TIME_TICK)) {
      intent.addFlags(Intent.FLAG_RECEIVER_REGISTERED_ONLY);
    }
    core.broadcasts().send(intent);
  }

  public void moveSdCard(boolean in) {
    if (in != hasCard) {
      hasCard = in;
      for (String action : in ? CARD_IN : CARD_OUT) {
        core.broadcasts()
            .send(new Intent(action, SD_CARD).addFlags(Intent.FLAG_RECEIVER_INCLUDE_BACKGROUND));
      }
    }
  }

  /** Starts one of the app's activities as a well-behaved app would. Empty means none. */
  public void open(String name, String action, List<String> categories, String data, String type) {
    Intent intent = new Intent(action).setClassName(core.components().app().packageName(), name);
    categories.forEach(intent::addCategory);
    if (action.equals(Intent.ACTION_SEND) || action.equals(Intent.ACTION_SEND_MULTIPLE)) {
      share(intent.setType(type));
    } else if (data.isEmpty() && !type.isEmpty() && !takesNoFile(action)) {
      fileOf(type).ifPresent(file -> intent.setDataAndType(file, type));
      intent.addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION);
    } else {
      intent.setDataAndType(data.isEmpty() ? null : Uri.parse(data), type.isEmpty() ? null : type);
    }
    switch (action) {
      case Intent.ACTION_SEARCH, Intent.ACTION_WEB_SEARCH, MediaStore.INTENT_ACTION_MEDIA_SEARCH ->
          intent.putExtra(SearchManager.QUERY, TEXT);
      case Intent.ACTION_PROCESS_TEXT -> intent.putExtra(Intent.EXTRA_PROCESS_TEXT, TEXT);
      default -> {}
    }
    openFromOutside(intent);
  }

  /** Starts an activity from another app, which is in front and wants a task of its own. */
  public void openFromOutside(Intent intent) {
    activities.pressHome();
    activities.start(
        intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK), intent.getType(), null, null, -1);
  }

  /** Starts an activity as if the one in front had. */
  public void openFromInside(Intent intent) {
    if (activities.frontToken() == null) {
      intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK);
    }
    activities.start(intent, intent.getType(), activities.frontToken(), null, -1);
    activities.drainStarts(); // the app did not send it
  }

  private static boolean takesNoFile(String action) {
    return List.of(Intent.ACTION_GET_CONTENT, Intent.ACTION_PICK, Intent.ACTION_PROCESS_TEXT)
        .contains(action);
  }

  private void share(Intent intent) {
    boolean several = Intent.ACTION_SEND_MULTIPLE.equals(intent.getAction());
    if (!several && ClipDescription.MIMETYPE_TEXT_PLAIN.equals(intent.getType())) {
      intent.putExtra(Intent.EXTRA_SUBJECT, "Sample").putExtra(Intent.EXTRA_TEXT, TEXT);
      return;
    }
    fileOf(intent.getType())
        .ifPresent(
            file -> {
              if (several) {
                intent.putParcelableArrayListExtra(
                    Intent.EXTRA_STREAM, new ArrayList<>(List.of(file)));
              } else {
                intent.putExtra(Intent.EXTRA_STREAM, file);
              }
              intent.addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION);
              intent.setClipData(ClipData.newRawUri(null, file));
            });
  }

  private Optional<Uri> fileOf(String type) {
    Optional<Uri> file =
        SampleFiles.ALL.stream()
            .filter(sample -> ClipDescription.compareMimeTypes(sample.type(), type))
            .findFirst()
            .map(sample -> SharedDocuments.document(sample.path()));
    file.ifPresent(uri -> grants.grant(uri, Intent.FLAG_GRANT_READ_URI_PERMISSION));
    return file;
  }
}
