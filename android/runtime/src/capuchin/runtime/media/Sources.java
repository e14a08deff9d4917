package capuchin.runtime.media;

import android.app.ActivityThread;
import android.content.res.AssetFileDescriptor;
import android.net.Uri;
import capuchin.jvm.Phone;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.io.IOException;
import java.util.Optional;

/** Opens what the media server is given by address. */
public final class Sources {
  private Sources() {}

  /** Empty for what cannot be played, which is every stream. A missing content URI throws. */
  public static Optional<MediaFile> open(String address) throws IOException {
    Uri uri = Uri.parse(address);
    if (!"content".equals(uri.getScheme())) {
      if (Phone.hasServers()) {
        Limits.record(LimitKind.MEDIA_STREAM);
      }
      return Optional.empty();
    }
    if (address.startsWith("content://settings/system/")
        || address.startsWith("content://media/internal/audio/")) {
      return Optional.of(MediaFile.TONE);
    }
    try (AssetFileDescriptor file =
        ActivityThread.currentApplication()
            .getContentResolver()
            .openAssetFileDescriptor(uri, "r")) {
      if (file == null) {
        throw new IOException("no file at " + uri);
      }
      long length = file.getDeclaredLength();
      return MediaFile.read(
          file.getFileDescriptor(), file.getStartOffset(), length < 0 ? Long.MAX_VALUE : length);
    } catch (SecurityException e) {
      throw new IOException(e);
    }
  }
}
