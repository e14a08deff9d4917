package capuchin.system.apps;

import android.app.ActivityThread;
import android.content.Context;
import android.content.Intent;
import android.net.Uri;
import android.os.StrictMode;
import android.provider.MediaStore;
import android.util.Log;
import capuchin.system.apps.ActivityResults.Answer;
import capuchin.system.providers.media.SampleFiles;
import capuchin.system.providers.media.SampleFiles.Sample;
import capuchin.system.providers.media.SampleMedia;
import java.io.IOException;
import java.io.OutputStream;

/** The camera and the sound recorder. */
record Recorders(Pickers pickers) {
  Answer photo(Intent request) {
    Uri output = request.getParcelableExtra(MediaStore.EXTRA_OUTPUT, Uri.class);
    if (output == null) {
      return Answer.ok(new Intent("inline-data").putExtra("data", SampleMedia.picture(160, 120)));
    }
    return save(SampleFiles.PHOTO, output) ? Answer.ok(null) : Answer.CANCELED;
  }

  Answer recording(Intent request, Sample sample) {
    Uri output = request.getParcelableExtra(MediaStore.EXTRA_OUTPUT, Uri.class);
    if (output == null) {
      return pickers.handOver(Pickers.inMediaStore(sample), Intent.FLAG_GRANT_READ_URI_PERMISSION);
    }
    return save(sample, output) ? Answer.ok(new Intent().setData(output)) : Answer.CANCELED;
  }

  /**
   * What a provider throws at another app fails that app's call, and not the provider's process.
   */
  private static boolean save(Sample sample, Uri output) {
    Context app = ActivityThread.currentApplication();
    if (app == null) {
      return false;
    }
    StrictMode.ThreadPolicy policy = StrictMode.allowThreadDiskWrites();
    try (OutputStream out = app.getContentResolver().openOutputStream(output)) {
      if (out != null) {
        out.write(sample.bytes());
      }
      return out != null;
    } catch (IOException | RuntimeException e) {
      Log.w("Camera", "cannot write to " + output, e);
      return false;
    } finally {
      StrictMode.setThreadPolicy(policy);
    }
  }
}
