package capuchin.runtime.media.codec;

import android.media.AudioFormat;
import android.media.MediaCodec;
import android.media.MediaCodec.BufferInfo;
import android.media.MediaCodecInfo.CodecCapabilities;
import android.media.MediaFormat;
import capuchin.system.binder.Refusal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * The buffers of a running decoder. It reads no sample: for each it gives silence that lasts until
 * the next one's time, or a black frame.
 */
public final class Decoder {
  public static final int SLOTS = 4;

  /** Video samples may come this far out of order. */
  private static final int REORDERED = 4;

  private static final int USUAL_AUDIO_FRAMES = 1024;
  private static final int SMALLEST_INPUT = 1 << 16;
  private static final long MICROS = 1_000_000;

  /** A filled output buffer. */
  public record Output(int index, BufferInfo info) {}

  private final boolean isVideo;
  private final Map<String, Object> outputFormat = new HashMap<>();
  private final ByteBuffer input;
  private final ByteBuffer output;
  private final int rate;
  private final int frameBytes;
  private final BitSet lentInputs = new BitSet();
  private final BufferInfo[] lentOutputs = new BufferInfo[SLOTS];
  private final PriorityQueue<Long> times = new PriorityQueue<>();
  private int lastFrames = USUAL_AUDIO_FRAMES;
  private boolean inputEnded;
  private boolean outputEnded;

  /** Throws if the format lacks what Android's decoders need. */
  public Decoder(Codec codec, Map<String, Object> format) {
    isVideo = codec.isVideo();
    int outputBytes;
    if (isVideo) {
      int width = required(format, MediaFormat.KEY_WIDTH);
      int height = required(format, MediaFormat.KEY_HEIGHT);
      rate = 0;
      frameBytes = 0;
      outputBytes = width * height * 3 / 2;
      outputFormat.put(MediaFormat.KEY_MIME, MediaFormat.MIMETYPE_VIDEO_RAW);
      outputFormat.put(MediaFormat.KEY_STRIDE, width);
      outputFormat.put(MediaFormat.KEY_SLICE_HEIGHT, height);
      outputFormat.put(MediaFormat.KEY_COLOR_FORMAT, CodecCapabilities.COLOR_FormatYUV420Flexible);
    } else {
      rate = required(format, MediaFormat.KEY_SAMPLE_RATE);
      frameBytes = required(format, MediaFormat.KEY_CHANNEL_COUNT) * Short.BYTES;
      outputBytes = rate * frameBytes;
      outputFormat.put(MediaFormat.KEY_MIME, MediaFormat.MIMETYPE_AUDIO_RAW);
      outputFormat.put(MediaFormat.KEY_PCM_ENCODING, AudioFormat.ENCODING_PCM_16BIT);
    }
    int largest = format.get(MediaFormat.KEY_MAX_INPUT_SIZE) instanceof Integer size ? size : 0;
    // All slots share their memory, since nothing reads the input or writes the output.
    input = ByteBuffer.allocateDirect(Math.max(Math.max(largest, outputBytes), SMALLEST_INPUT));
    output = ByteBuffer.allocateDirect(outputBytes);
  }

  public Map<String, Object> outputFormat() {
    return new HashMap<>(outputFormat);
  }

  /** The index of a buffer to fill, or -1 while enough samples wait. */
  public int lendInput() {
    int index = lentInputs.nextClearBit(0);
    if (index >= SLOTS || inputEnded || hasSampleToGive()) {
      return MediaCodec.INFO_TRY_AGAIN_LATER;
    }
    lentInputs.set(index);
    return index;
  }

  public boolean isLent(boolean isInput, int index) {
    return index >= 0
        && index < SLOTS
        && (isInput ? lentInputs.get(index) : lentOutputs[index] != null);
  }

  public ByteBuffer buffer(boolean isInput, int index) {
    ByteBuffer view =
        (isInput ? input.duplicate() : output.asReadOnlyBuffer()).order(ByteOrder.nativeOrder());
    return isInput || lentOutputs[index] == null ? view : view.limit(lentOutputs[index].size);
  }

  public void takeInput(int index, int size, long micros, int flags) {
    lentInputs.clear(index);
    int unshown = MediaCodec.BUFFER_FLAG_CODEC_CONFIG | MediaCodec.BUFFER_FLAG_DECODE_ONLY;
    if (size > 0 && (flags & unshown) == 0) {
      times.add(micros);
    }
    inputEnded |= (flags & MediaCodec.BUFFER_FLAG_END_OF_STREAM) != 0;
  }

  public boolean hasOutput() {
    return freeOutput() >= 0 && (hasSampleToGive() || inputEnded && !outputEnded);
  }

  /** There must be one. */
  public Output lendOutput() {
    BufferInfo info = new BufferInfo();
    if (times.isEmpty()) {
      outputEnded = true;
      info.flags = MediaCodec.BUFFER_FLAG_END_OF_STREAM;
    } else {
      info.presentationTimeUs = times.remove();
      info.size = isVideo ? output.capacity() : framesFrom(info.presentationTimeUs) * frameBytes;
    }
    int index = freeOutput();
    lentOutputs[index] = info;
    return new Output(index, info);
  }

  /** Returns what the buffer held. */
  public BufferInfo takeOutput(int index) {
    BufferInfo info = lentOutputs[index];
    lentOutputs[index] = null;
    return info;
  }

  public void flush() {
    lentInputs.clear();
    Arrays.fill(lentOutputs, null);
    times.clear();
    inputEnded = false;
    outputEnded = false;
  }

  private boolean hasSampleToGive() {
    return times.size() > (isVideo ? REORDERED : 1);
  }

  private int freeOutput() {
    return Arrays.asList(lentOutputs).indexOf(null);
  }

  private int framesFrom(long micros) {
    if (!times.isEmpty()) {
      lastFrames = Math.clamp(times.peek() * rate / MICROS - micros * rate / MICROS, 1, rate);
    }
    return Math.min(lastFrames, rate);
  }

  /** The output's format has it too. */
  private int required(Map<String, Object> format, String key) {
    if (!(format.get(key) instanceof Integer value) || value <= 0) {
      throw Refusal.of(new IllegalArgumentException(key + " is missing"));
    }
    outputFormat.put(key, value);
    return value;
  }
}
