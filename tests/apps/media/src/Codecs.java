package fixture.media;

import android.content.Context;
import android.graphics.SurfaceTexture;
import android.media.MediaCodec;
import android.media.MediaCodecList;
import android.media.MediaFormat;
import android.media.metrics.MediaMetricsManager;
import android.view.Surface;
import fixture.Checks;
import fixture.Expect;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** What a player such as ExoPlayer asks of the phone. */
final class Codecs {
  private static final int SAMPLES = 10;
  private static final long SAMPLE_MICROS = 20_000;

  private Codecs() {}

  static void metrics(Context context) {
    MediaMetricsManager metrics = context.getSystemService(MediaMetricsManager.class);
    Expect.that(
        !metrics.createPlaybackSession().equals(metrics.createPlaybackSession()),
        "each playback has a session of its own");
  }

  static void audio() throws IOException {
    MediaFormat format = MediaFormat.createAudioFormat(MediaFormat.MIMETYPE_AUDIO_MPEG, 8000, 2);
    MediaCodec codec =
        MediaCodec.createByCodecName(
            new MediaCodecList(MediaCodecList.REGULAR_CODECS).findDecoderForFormat(format));
    Checks.refused(IllegalStateException.class, "a codec must be configured", codec::start);
    codec.configure(format, null, null, 0);
    codec.start();
    MediaCodec.BufferInfo info = new MediaCodec.BufferInfo();
    int fed = 0;
    int bytes = 0;
    while ((info.flags & MediaCodec.BUFFER_FLAG_END_OF_STREAM) == 0) {
      int input = codec.dequeueInputBuffer(0);
      if (input >= 0) {
        feed(codec, input, fed++);
      }
      int output = codec.dequeueOutputBuffer(info, 0);
      if (output >= 0) {
        ByteBuffer sound = codec.getOutputBuffer(output);
        Expect.that(sound.order() == ByteOrder.LITTLE_ENDIAN, "samples are in native order");
        bytes += sound.remaining();
        codec.releaseOutputBuffer(output, false);
      }
    }
    Expect.that(bytes == 8000 * 4 / 5, "the sound lasts as long as its samples");
    codec.release();
    Checks.refused(IllegalStateException.class, "a released codec is no use", codec::flush);
    Checks.refused(
        IllegalArgumentException.class,
        "an unknown type",
        () -> MediaCodec.createDecoderByType("a/b"));
  }

  static void video() throws Exception {
    MediaFormat format = MediaFormat.createVideoFormat(MediaFormat.MIMETYPE_VIDEO_AVC, 1280, 720);
    MediaCodec codec =
        MediaCodec.createByCodecName(
            new MediaCodecList(MediaCodecList.REGULAR_CODECS).findDecoderForFormat(format));
    BlockingQueue<Object> frames = new LinkedBlockingQueue<>();
    SurfaceTexture texture = new SurfaceTexture(0);
    texture.setOnFrameAvailableListener(frames::add);
    codec.setCallback(new Player(frames));
    codec.configure(format, new Surface(texture), null, 0);
    codec.start();
    Expect.that(Checks.next(frames, "the format comes first").equals(1280), "with the width");
    for (int i = 0; i < SAMPLES; i++) {
      Expect.that(Checks.next(frames, "each sample gives a frame") == texture, "on the surface");
    }
    Checks.refused(
        IOException.class,
        "encoding fails in a way that apps must handle",
        () -> MediaCodec.createEncoderByType(MediaFormat.MIMETYPE_VIDEO_AVC));
  }

  private static void feed(MediaCodec codec, int index, int sample) {
    if (sample < SAMPLES) {
      codec.getInputBuffer(index).put((byte) 1);
      codec.queueInputBuffer(index, 0, 1, sample * SAMPLE_MICROS, 0);
    } else if (sample == SAMPLES) {
      codec.queueInputBuffer(index, 0, 0, 0, MediaCodec.BUFFER_FLAG_END_OF_STREAM);
    }
  }

  private static final class Player extends MediaCodec.Callback {
    private final BlockingQueue<Object> events;
    private int fed;

    Player(BlockingQueue<Object> events) {
      this.events = events;
    }

    @Override
    public void onInputBufferAvailable(MediaCodec codec, int index) {
      feed(codec, index, fed++);
    }

    @Override
    public void onOutputBufferAvailable(MediaCodec codec, int index, MediaCodec.BufferInfo info) {
      codec.releaseOutputBuffer(index, true);
    }

    @Override
    public void onOutputFormatChanged(MediaCodec codec, MediaFormat format) {
      events.add(format.getInteger(MediaFormat.KEY_WIDTH));
    }

    @Override
    public void onError(MediaCodec codec, MediaCodec.CodecException error) {
      throw error;
    }
  }
}
