package capuchin.runtime.shadows.media;

import android.Manifest;
import android.app.ActivityThread;
import android.content.pm.PackageManager;
import android.media.AudioFormat;

/** What players and recorders ask of the audio server. */
final class AudioSessions {
  private static final int SESSION = 9;

  private AudioSessions() {}

  /** No sound is mixed, so all that ask for no particular session can share one. */
  static int orNew(int wanted) {
    return wanted > 0 ? wanted : SESSION;
  }

  static boolean mayRecord() {
    return isGranted(Manifest.permission.RECORD_AUDIO);
  }

  static boolean isGranted(String permission) {
    return ActivityThread.currentApplication().checkSelfPermission(permission)
        == PackageManager.PERMISSION_GRANTED;
  }

  /** The bytes of 40 milliseconds. */
  static int smallestBuffer(int rate, int channels, int encoding) {
    return rate / 25 * channels * bytesPerSample(encoding);
  }

  static int bytesPerSample(int encoding) {
    return AudioFormat.isEncodingLinearPcm(encoding) ? AudioFormat.getBytesPerSample(encoding) : 1;
  }
}
