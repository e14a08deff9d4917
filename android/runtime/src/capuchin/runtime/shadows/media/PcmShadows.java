package capuchin.runtime.shadows.media;

import android.media.AudioPort;
import android.media.AudioRecord;
import android.media.AudioSystem;
import android.media.AudioTrack;
import android.media.PlaybackParams;
import android.os.Handler;
import android.os.Parcel;
import android.os.SystemClock;
import capuchin.hidden.Reflect;
import capuchin.runtime.media.Playhead;
import capuchin.system.services.media.AudioDevices;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Raw sound, which takes the time that it would on a phone. The microphone hears silence. */
public final class PcmShadows {
  private static final int USUAL_RATE = 48_000;
  private static final int MARKER_EVENT = 3;

  private PcmShadows() {}

  @Implements(AudioSystem.class)
  public static final class ShadowAudioSystem {
    @Implementation(methodName = "native_getMinSampleRate")
    public static int lowestRate() {
      return 4000;
    }

    @Implementation(methodName = "native_getMaxSampleRate")
    public static int highestRate() {
      return 192_000;
    }

    @Implementation(methodName = "native_getMaxChannelCount")
    public static int mostChannels() {
      return 24;
    }

    @Implementation
    public static int newAudioSessionId() {
      return AudioSessions.orNew(0);
    }

    @Implementation
    public static int getPrimaryOutputSamplingRate() {
      return 48_000;
    }

    @Implementation
    public static int getPrimaryOutputFrameCount() {
      return 192;
    }

    @Implementation
    public static String getParameters(String keys) {
      return "";
    }

    @Implementation
    public static int listAudioPorts(ArrayList<AudioPort> ports, int[] generation) {
      ports.addAll(AudioDevices.ports());
      return AudioSystem.SUCCESS;
    }
  }

  @Implements(AudioTrack.class)
  public static final class ShadowAudioTrack {
    private static final long POLL_MILLIS = 20;

    @RealObject private AudioTrack track;
    private final Playhead head = new Playhead();
    private final Runnable announceMarker =
        () ->
            Reflect.call(
                AudioTrack.class,
                "postEventFromNative",
                new WeakReference<>(track),
                MARKER_EVENT,
                0,
                0,
                null);
    private int rate;
    private int frameBytes;
    private int capacity;
    private int marker;
    private boolean isStatic;
    private long written;

    /** Counts the calls that end a blocked write. */
    private int interruptions;

    @Implementation(methodName = "native_get_min_buff_size")
    public static int smallestBuffer(int rate, int channels, int encoding) {
      return AudioSessions.smallestBuffer(rate, channels, encoding);
    }

    @Implementation(methodName = "native_get_output_sample_rate")
    public static int outputRate(int stream) {
      return USUAL_RATE;
    }

    @Implementation(methodName = "native_setup", maxSdk = 36)
    public int setUp(
        Object self,
        Object attributes,
        int[] rates,
        int mask,
        int indexMask,
        int encoding,
        int bytes,
        int mode,
        int[] session,
        Parcel attribution,
        long existing,
        boolean offload,
        int encapsulation,
        Object tuner,
        String app) {
      return setUp(rates, encoding, bytes, mode, session);
    }

    @Implementation(methodName = "native_setup", minSdk = 37)
    public int setUp(
        Object self,
        Object attributes,
        int[] rates,
        Object masks,
        int encoding,
        int bytes,
        int mode,
        int[] session,
        Parcel attribution,
        long existing,
        boolean offload,
        int encapsulation,
        Object tuner,
        String app,
        String codec) {
      return setUp(rates, encoding, bytes, mode, session);
    }

    private int setUp(int[] rates, int encoding, int bytes, int mode, int[] session) {
      rate = rates[0] > 0 ? rates[0] : USUAL_RATE;
      rates[0] = rate;
      session[0] = AudioSessions.orNew(session[0]);
      frameBytes = track.getChannelCount() * AudioSessions.bytesPerSample(encoding);
      capacity = bytes / frameBytes;
      isStatic = mode == AudioTrack.MODE_STATIC;
      return AudioTrack.SUCCESS;
    }

    @Implementation(methodName = "native_start")
    public void start() {
      played();
      head.setSpeed(rate / 1000.0);
      scheduleMarker();
    }

    @Implementation(methodName = "native_pause")
    public void pause() {
      played();
      head.setSpeed(0);
      interruptions++;
      scheduleMarker();
    }

    @Implementation(methodName = "native_stop")
    public void stop() {
      pause();
      flush();
    }

    @Implementation(methodName = "native_release")
    public void release() {
      stop();
    }

    @Implementation(methodName = "native_flush")
    public void flush() {
      if (!head.isMoving()) {
        head.moveTo(0);
        written = isStatic ? written : 0;
      }
    }

    @Implementation(methodName = "native_write_byte")
    public int write(byte[] data, int offset, int count, int encoding, boolean blocks) {
      return accept(count, blocks);
    }

    @Implementation(methodName = "native_write_short")
    public int write(short[] data, int offset, int count, int encoding, boolean blocks) {
      return accept(count * Short.BYTES, blocks) / Short.BYTES;
    }

    @Implementation(methodName = "native_write_float")
    public int write(float[] data, int offset, int count, int encoding, boolean blocks) {
      return accept(count * Float.BYTES, blocks) / Float.BYTES;
    }

    @Implementation(methodName = "native_write_native_bytes")
    public int write(ByteBuffer data, int offset, int count, int encoding, boolean blocks) {
      return accept(count, blocks);
    }

    @Implementation(methodName = "native_get_position")
    public int played() {
      if (head.position() > written) {
        head.moveTo(written);
      }
      return (int) head.position();
    }

    @Implementation(methodName = "native_get_buffer_size_frames")
    public int bufferSize() {
      return capacity;
    }

    @Implementation(methodName = "native_get_buffer_capacity_frames")
    public int bufferCapacity() {
      return capacity;
    }

    @Implementation(methodName = "native_get_playback_rate")
    public int playbackRate() {
      return rate;
    }

    @Implementation(methodName = "native_get_playback_params")
    public static PlaybackParams playbackParams() {
      return new PlaybackParams().allowDefaults();
    }

    @Implementation(methodName = "native_get_timestamp")
    public static int timestamp(long[] out) {
      return AudioTrack.ERROR_INVALID_OPERATION;
    }

    @Implementation(methodName = "native_set_marker_pos")
    public int setMarker(int frame) {
      marker = frame;
      scheduleMarker();
      return AudioTrack.SUCCESS;
    }

    @Implementation(methodName = "native_get_marker_pos")
    public int marker() {
      return marker;
    }

    private int accept(int bytes, boolean blocks) {
      int frames = bytes / frameBytes;
      if (isStatic) {
        written = Math.min(frames, capacity);
        return (int) written * frameBytes;
      }
      int left = frames;
      int before = interruptions;
      while (interruptions == before) {
        int taken = (int) Math.min(left, capacity - (written - played()));
        written += taken;
        left -= taken;
        if (left == 0 || !blocks || !head.isMoving()) {
          break;
        }
        SystemClock.sleep(Math.clamp(capacity * 1000L / rate, 1, POLL_MILLIS));
      }
      scheduleMarker();
      return (frames - left) * frameBytes;
    }

    private void scheduleMarker() {
      if (marker > played()) {
        Handler.getMain().removeCallbacks(announceMarker);
        if (head.isMoving() && marker <= written) {
          Handler.getMain().postDelayed(announceMarker, head.millisUntil(marker));
        }
      }
    }
  }

  @Implements(AudioRecord.class)
  public static final class ShadowAudioRecord {
    @RealObject private AudioRecord record;
    private final Playhead head = new Playhead();
    private int rate;
    private int frameBytes;
    private int capacity;
    private long taken;

    @Implementation(methodName = "native_get_min_buff_size")
    public static int smallestBuffer(int rate, int channels, int encoding) {
      return AudioSessions.smallestBuffer(rate, channels, encoding);
    }

    @Implementation(methodName = "native_setup", maxSdk = 36)
    public int setUp(
        Object self,
        Object attributes,
        int[] rates,
        int mask,
        int indexMask,
        int encoding,
        int bytes,
        int[] session,
        Parcel attribution,
        long existing,
        int history,
        int flags) {
      return setUp(rates, encoding, bytes, session);
    }

    @Implementation(methodName = "native_setup", minSdk = 37)
    public int setUp(
        Object self,
        Object attributes,
        int[] rates,
        Object masks,
        int encoding,
        int bytes,
        int[] session,
        Parcel attribution,
        long existing,
        int history,
        int flags) {
      return setUp(rates, encoding, bytes, session);
    }

    private int setUp(int[] rates, int encoding, int bytes, int[] session) {
      rate = rates[0] > 0 ? rates[0] : USUAL_RATE;
      rates[0] = rate;
      session[0] = AudioSessions.orNew(session[0]);
      frameBytes = record.getChannelCount() * AudioSessions.bytesPerSample(encoding);
      capacity = bytes / frameBytes;
      return AudioSessions.mayRecord() ? AudioRecord.SUCCESS : AudioRecord.ERROR;
    }

    @Implementation(methodName = "native_start")
    public int start(int event, int session) {
      head.setSpeed(rate / 1000.0);
      return AudioRecord.SUCCESS;
    }

    @Implementation(methodName = "native_stop")
    public void stop() {
      head.setSpeed(0);
    }

    @Implementation(methodName = "native_release")
    public void release() {
      stop();
    }

    @Implementation(methodName = "native_finalize")
    public static void finish() {}

    @Implementation(methodName = "native_get_buffer_size_in_frames")
    public int bufferSize() {
      return capacity;
    }

    @Implementation(methodName = "native_read_in_byte_array")
    public int read(byte[] out, int offset, int count, boolean blocks) {
      int read = take(count, blocks);
      Arrays.fill(out, offset, offset + read, (byte) 0);
      return read;
    }

    @Implementation(methodName = "native_read_in_short_array")
    public int read(short[] out, int offset, int count, boolean blocks) {
      int read = take(count * Short.BYTES, blocks) / Short.BYTES;
      Arrays.fill(out, offset, offset + read, (short) 0);
      return read;
    }

    @Implementation(methodName = "native_read_in_float_array")
    public int read(float[] out, int offset, int count, boolean blocks) {
      int read = take(count * Float.BYTES, blocks) / Float.BYTES;
      Arrays.fill(out, offset, offset + read, 0);
      return read;
    }

    @Implementation(methodName = "native_read_in_direct_buffer")
    public int read(Object buffer, int count, boolean blocks) {
      ByteBuffer out = ((ByteBuffer) buffer).duplicate().clear();
      int read = take(Math.min(count, out.capacity()), blocks);
      out.put(new byte[read]);
      return read;
    }

    private int take(int bytes, boolean blocks) {
      taken = Math.max(taken, head.position() - capacity);
      long end = taken + bytes / frameBytes;
      if (blocks && head.isMoving() && end > head.position()) {
        SystemClock.sleep(head.millisUntil(end) + 1);
      }
      int frames = Math.clamp(head.position() - taken, 0, bytes / frameBytes);
      taken += frames;
      return frames * frameBytes;
    }
  }
}
