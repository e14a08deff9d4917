package capuchin.system.providers.media;

import android.content.ClipDescription;
import android.graphics.Bitmap;
import android.webkit.MimeTypeMap;
import capuchin.system.process.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The files that are in shared storage after a fresh install. */
public final class SampleFiles {
  /** {@code path} is relative to shared storage. */
  public record Sample(String path, byte[] bytes) {
    public String type() {
      return typeOf(path);
    }
  }

  private static final byte[] SOUND = SampleMedia.sound();

  public static final Sample PHOTO =
      new Sample(
          "DCIM/Camera/sample_photo.jpg",
          SampleMedia.encoded(SampleMedia.picture(640, 480), Bitmap.CompressFormat.JPEG));
  public static final Sample FILM = new Sample("Movies/sample_video.mp4", SampleMedia.film());
  public static final Sample SONG = new Sample("Music/Sample Song 1.mp3", SOUND);
  public static final Sample RINGTONE = new Sample("Ringtones/Sample Tone.mp3", SOUND);

  /** A file's place in this list, from 1, is its id in the media store. */
  public static final List<Sample> ALL =
      List.of(
          PHOTO,
          new Sample(
              "Pictures/sample_picture.png",
              SampleMedia.encoded(SampleMedia.picture(240, 320), Bitmap.CompressFormat.PNG)),
          FILM,
          SONG,
          new Sample("Music/Sample Song 2.mp3", SOUND),
          RINGTONE,
          new Sample("Download/sample.txt", "Sample text\n".getBytes(StandardCharsets.UTF_8)));

  /** Before the clock's start: 2025-06-01 at noon UTC. */
  private static final long MODIFIED_MILLIS = 1_748_779_200_000L;

  private SampleFiles() {}

  public static void restore(Storage storage) {
    try {
      Files.createDirectories(storage.shared().resolve(PHOTO.path()).getParent());
      for (Sample sample : ALL) {
        Files.write(storage.shared().resolve(sample.path()), sample.bytes())
            .toFile()
            .setLastModified(MODIFIED_MILLIS);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write the sample files", e);
    }
  }

  public static long idOf(Sample sample) {
    return ALL.indexOf(sample) + 1;
  }

  public static String typeOf(String fileName) {
    String extension = fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    return Objects.requireNonNullElse(
        MimeTypeMap.getSingleton().getMimeTypeFromExtension(extension),
        ClipDescription.MIMETYPE_UNKNOWN);
  }
}
