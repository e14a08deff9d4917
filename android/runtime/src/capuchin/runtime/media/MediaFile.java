package capuchin.runtime.media;

import android.media.MediaDataSource;
import android.system.ErrnoException;
import android.system.Os;
import android.util.Size;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/**
 * What a container's headers say. Nothing is decoded. The duration of WAV, MP4 and Ogg is exact;
 * that of other formats follows from their size.
 */
public record MediaFile(String mimeType, int millis, int width, int height) {
  /** Stands for the phone's ringtones and notification sounds. */
  public static final MediaFile TONE = new MediaFile("audio/ogg", 2000, 0, 0);

  private static final int MAX_READ = 8 << 20;
  private static final int USUAL_KILOBITS = 128;
  private static final int[] MP3_KILOBITS = {
    128, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 128
  };

  public boolean hasVideo() {
    return width > 0;
  }

  /** How much of this range the file holds: 0 if nothing, or if it cannot be read. */
  public static long available(FileDescriptor file, long offset, long length) {
    try {
      return Math.clamp(Os.fstat(file).st_size - offset, 0, Math.max(length, 0));
    } catch (ErrnoException e) {
      return 0;
    }
  }

  /** Empty for what Android could not play either. */
  public static Optional<MediaFile> read(FileDescriptor file, long offset, long length) {
    long size = available(file, offset, length);
    byte[] start = new byte[(int) Math.min(size, MAX_READ)];
    try {
      return parse(Arrays.copyOf(start, Os.pread(file, start, 0, start.length, offset)), size);
    } catch (ErrnoException | IOException e) {
      return Optional.empty();
    }
  }

  public static Optional<MediaFile> read(MediaDataSource source) {
    try {
      long size = source.getSize();
      byte[] start = new byte[(int) (size < 0 ? MAX_READ : Math.min(size, MAX_READ))];
      int count = Math.clamp(source.readAt(0, start, 0, start.length), 0, start.length);
      return parse(Arrays.copyOf(start, count), Math.max(size, count));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The headers of an MP4 file that lasts this long, without any samples. */
  public static byte[] emptyMp4(int millis, Size video) {
    ByteBuffer file = ByteBuffer.allocate(232);
    file.putInt(16).put(ascii("ftypmp42")).putInt(0);
    file.putInt(216).put(ascii("moov")).putInt(108).put(ascii("mvhd"));
    file.position(file.position() + 12).putInt(1000).putInt(millis);
    file.position(132).putInt(100).put(ascii("trak")).putInt(92).put(ascii("tkhd"));
    return file.putInt(224, video.getWidth() << 16).putInt(228, video.getHeight() << 16).array();
  }

  private static Optional<MediaFile> parse(byte[] bytes, long size) {
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    ByteBuffer data = ByteBuffer.wrap(bytes);
    try {
      if (text.startsWith("RIFF") && text.startsWith("WAVE", 8)) {
        data.order(ByteOrder.LITTLE_ENDIAN);
        int bytesPerSecond = data.getInt(text.indexOf("fmt ") + 16);
        return audio("audio/x-wav", (size - text.indexOf("data") - 8) * 1000 / bytesPerSecond);
      } else if (text.startsWith("ftyp", 4)) {
        boolean isUnfinished = bytes.length == size && !text.contains("moov");
        return isUnfinished ? Optional.empty() : Optional.of(mp4(text, data, size));
      } else if (text.startsWith("OggS")) {
        data.order(ByteOrder.LITTLE_ENDIAN);
        int vorbis = text.indexOf("\1vorbis");
        int rate = vorbis < 0 ? 48_000 : data.getInt(vorbis + 12);
        return audio("audio/ogg", data.getLong(text.lastIndexOf("OggS") + 6) * 1000 / rate);
      } else if (text.startsWith("ID3")) {
        return audio("audio/mpeg", size * 8 / USUAL_KILOBITS);
      } else if ((data.getShort(0) & 0xffe0) == 0xffe0) {
        return audio("audio/mpeg", size * 8 / MP3_KILOBITS[data.get(2) >> 4 & 15]);
      }
    } catch (IndexOutOfBoundsException | ArithmeticException damaged) {
      return Optional.empty();
    }
    return switch (text.substring(0, Math.min(text.length(), 4))) {
      case "fLaC" -> audio("audio/flac", size * 8 / 700);
      case "MThd" -> audio("audio/midi", size * 4);
      case "#!AM" -> audio("audio/amr", size * 8 / 12);
      case "\u001aE\u00df\u00a3" -> audio("audio/x-matroska", size * 8 / USUAL_KILOBITS);
      default -> Optional.empty();
    };
  }

  private static MediaFile mp4(String text, ByteBuffer data, long size) {
    int movie = text.indexOf("mvhd");
    long millis = size * 8 / USUAL_KILOBITS;
    if (movie >= 0 && data.get(movie + 4) == 0) {
      millis = Integer.toUnsignedLong(data.getInt(movie + 20)) * 1000 / data.getInt(movie + 16);
    }
    for (int at = text.indexOf("tkhd"); at >= 4; at = text.indexOf("tkhd", at + 1)) {
      int end = at - 4 + data.getInt(at - 4);
      if (data.getShort(end - 8) > 0) {
        return new MediaFile(
            "video/mp4", (int) millis, data.getShort(end - 8), data.getShort(end - 4));
      }
    }
    return new MediaFile("audio/mp4", (int) millis, 0, 0);
  }

  private static Optional<MediaFile> audio(String mimeType, long millis) {
    return Optional.of(new MediaFile(mimeType, Math.clamp(millis, 1, Integer.MAX_VALUE), 0, 0));
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }
}
