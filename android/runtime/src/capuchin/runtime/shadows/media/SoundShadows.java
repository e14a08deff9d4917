package capuchin.runtime.shadows.media;

import android.graphics.Bitmap;
import android.graphics.Color;
import android.media.MediaDataSource;
import android.media.MediaMetadataRetriever;
import android.media.SoundPool;
import android.media.ToneGenerator;
import android.os.Handler;
import android.os.IBinder;
import android.os.SystemClock;
import capuchin.hidden.Reflect;
import capuchin.runtime.media.MediaFile;
import capuchin.runtime.media.Sources;
import capuchin.system.binder.Refusal;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Short sounds, and what a file says about itself. */
public final class SoundShadows {
  private SoundShadows() {}

  @Implements(SoundPool.class)
  public static final class ShadowSoundPool {
    private static final int EVENT_LOADED = 1;
    private static final long LOAD_MILLIS = 20;

    @RealObject private SoundPool pool;

    /** The time from which each sound can be played. */
    private final Map<Integer, Long> readyAt = new HashMap<>();

    private int sounds;
    private int streams;
    private boolean released;

    @Implementation(methodName = "_load")
    public int load(FileDescriptor file, long offset, long length, int priority) {
      if (released) {
        return 0;
      }
      int sound = ++sounds;
      boolean playable = MediaFile.read(file, offset, length).isPresent();
      if (playable) {
        readyAt.put(sound, SystemClock.uptimeMillis() + LOAD_MILLIS);
      }
      Handler.getMain()
          .postDelayed(() -> announce(sound, playable ? 0 : Integer.MIN_VALUE), LOAD_MILLIS);
      return sound;
    }

    @Implementation(methodName = "_play")
    public int play(
        int sound, float left, float right, int priority, int loops, float rate, int player) {
      return readyAt.getOrDefault(sound, Long.MAX_VALUE) <= SystemClock.uptimeMillis()
          ? ++streams
          : 0;
    }

    @Implementation
    public boolean unload(int sound) {
      return readyAt.remove(sound) != null;
    }

    @Implementation(methodName = "native_release")
    public void release() {
      released = true;
      readyAt.clear();
    }

    private void announce(int sound, int status) {
      if (!released) {
        Reflect.call(pool, "postEventFromNative", EVENT_LOADED, sound, status, null);
      }
    }
  }

  @Implements(ToneGenerator.class)
  public static final class ShadowToneGenerator {
    private boolean released;

    @Implementation
    public boolean startTone(int tone, int millis) {
      stopTone();
      return true;
    }

    @Implementation
    public void stopTone() {
      if (released) {
        throw Refusal.of(new RuntimeException("Method called after release()"));
      }
    }

    @Implementation
    public void release() {
      released = true;
    }
  }

  /** Tags are not read, so every file is like one that has none. */
  @Implements(MediaMetadataRetriever.class)
  public static final class ShadowRetriever {
    private MediaFile file;
    private boolean released;

    @Implementation(methodName = "_setDataSource")
    public void setFile(FileDescriptor source, long offset, long length) {
      if (source == null || offset < 0 || length < 0) {
        throw Refusal.of(new IllegalArgumentException());
      }
      use(MediaFile.read(source, offset, length));
    }

    @Implementation(methodName = "_setDataSource")
    public void setCallback(MediaDataSource source) {
      if (source == null) {
        throw Refusal.of(new IllegalArgumentException());
      }
      use(MediaFile.read(source));
    }

    @Implementation(methodName = "_setDataSource")
    public void setAddress(IBinder http, String address, String[] keys, String[] values) {
      if (address == null) {
        throw Refusal.of(new IllegalArgumentException("Null pointer"));
      }
      try {
        use(Sources.open(address));
      } catch (IOException e) {
        use(Optional.empty());
      }
    }

    @Implementation
    public String nativeExtractMetadata(int key) {
      requireAlive();
      if (file == null) {
        return null;
      }
      return switch (key) {
        case MediaMetadataRetriever.METADATA_KEY_DURATION -> String.valueOf(file.millis());
        case MediaMetadataRetriever.METADATA_KEY_MIMETYPE -> file.mimeType();
        case MediaMetadataRetriever.METADATA_KEY_BITRATE -> "128000";
        case MediaMetadataRetriever.METADATA_KEY_NUM_TRACKS -> file.hasVideo() ? "2" : "1";
        case MediaMetadataRetriever.METADATA_KEY_HAS_AUDIO -> "yes";
        case MediaMetadataRetriever.METADATA_KEY_HAS_VIDEO -> ofVideo("yes");
        case MediaMetadataRetriever.METADATA_KEY_VIDEO_WIDTH -> ofVideo(file.width());
        case MediaMetadataRetriever.METADATA_KEY_VIDEO_HEIGHT -> ofVideo(file.height());
        case MediaMetadataRetriever.METADATA_KEY_VIDEO_ROTATION -> ofVideo(0);
        default -> null;
      };
    }

    /** Every frame is black. */
    @Implementation(methodName = "_getFrameAtTime")
    public Bitmap frameAt(
        long micros,
        int option,
        int width,
        int height,
        MediaMetadataRetriever.BitmapParams params) {
      requireAlive();
      if (file == null || !file.hasVideo()) {
        return null;
      }
      Bitmap frame =
          Bitmap.createBitmap(
              width > 0 ? width : file.width(),
              height > 0 ? height : Math.max(file.height(), 1),
              Bitmap.Config.ARGB_8888);
      frame.eraseColor(Color.BLACK);
      return frame;
    }

    @Implementation
    public void release() {
      released = true;
    }

    private String ofVideo(Object value) {
      return file.hasVideo() ? value.toString() : null;
    }

    private void use(Optional<MediaFile> source) {
      requireAlive();
      file =
          source.orElseThrow(
              () -> Refusal.of(new RuntimeException("setDataSource failed: status = 0x80000000")));
    }

    private void requireAlive() {
      if (released) {
        throw Refusal.of(new IllegalStateException("No retriever available"));
      }
    }
  }
}
