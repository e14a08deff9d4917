package capuchin.system.apps;

import android.app.Activity;
import android.content.Intent;
import android.media.RingtoneManager;
import android.provider.MediaStore;
import android.speech.RecognizerIntent;
import capuchin.system.components.CoreServices;
import capuchin.system.providers.UriGrants;
import capuchin.system.providers.media.SampleFiles;
import java.util.ArrayList;
import java.util.List;

/** The results that the phone's other apps give back when a person goes through with a request. */
public final class ActivityResults {
  /** An activity's result. {@code data} may be null. */
  public record Answer(int resultCode, Intent data) {
    static final Answer CANCELED = new Answer(Activity.RESULT_CANCELED, null);

    static Answer ok(Intent data) {
      return new Answer(Activity.RESULT_OK, data);
    }
  }

  private final Pickers pickers;
  private final Recorders recorders;

  public ActivityResults(CoreServices core, UriGrants grants) {
    pickers = new Pickers(core.storage(), grants);
    recorders = new Recorders(pickers);
  }

  /** Most apps set no result, which reaches the caller as a cancellation. */
  public Answer accept(Intent request) {
    return switch (String.valueOf(request.getAction())) {
      case Intent.ACTION_CHOOSER -> {
        Intent chosen = request.getParcelableExtra(Intent.EXTRA_INTENT, Intent.class);
        yield chosen == null ? Answer.CANCELED : accept(chosen);
      }
      case MediaStore.ACTION_IMAGE_CAPTURE, MediaStore.ACTION_IMAGE_CAPTURE_SECURE ->
          recorders.photo(request);
      case MediaStore.ACTION_VIDEO_CAPTURE -> recorders.recording(request, SampleFiles.FILM);
      case MediaStore.Audio.Media.RECORD_SOUND_ACTION ->
          recorders.recording(request, SampleFiles.SONG);
      case Intent.ACTION_GET_CONTENT, Intent.ACTION_PICK -> pickers.content(request);
      case Intent.ACTION_OPEN_DOCUMENT -> pickers.document(request);
      case Intent.ACTION_CREATE_DOCUMENT -> pickers.newDocument(request);
      case Intent.ACTION_OPEN_DOCUMENT_TREE -> pickers.tree();
      case MediaStore.ACTION_PICK_IMAGES -> pickers.photo(request);
      case RingtoneManager.ACTION_RINGTONE_PICKER ->
          Answer.ok(
              new Intent()
                  .putExtra(
                      RingtoneManager.EXTRA_RINGTONE_PICKED_URI,
                      Pickers.inMediaStore(SampleFiles.RINGTONE)));
      case RecognizerIntent.ACTION_RECOGNIZE_SPEECH ->
          Answer.ok(
              new Intent()
                  .putStringArrayListExtra(
                      RecognizerIntent.EXTRA_RESULTS, new ArrayList<>(List.of("sample speech")))
                  .putExtra(RecognizerIntent.EXTRA_CONFIDENCE_SCORES, new float[] {0.9f}));
      default -> Answer.CANCELED;
    };
  }
}
