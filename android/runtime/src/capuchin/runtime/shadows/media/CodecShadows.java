package capuchin.runtime.shadows.media;

import android.media.MediaCodec;
import android.media.MediaCodecInfo;
import android.media.MediaCodecList;
import android.media.MediaCrypto;
import android.os.IHwBinder;
import android.os.PersistableBundle;
import android.os.SystemClock;
import android.view.Surface;
import capuchin.hidden.Reflect;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.runtime.media.codec.Codec;
import capuchin.runtime.media.codec.Decoder;
import capuchin.runtime.media.surface.BufferQueue;
import capuchin.runtime.media.surface.DisplayQueue;
import capuchin.runtime.media.surface.Frame;
import capuchin.runtime.media.surface.Producer;
import capuchin.system.binder.Refusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** The phone's codecs. Decoders keep Android's states, and encoders are a limit. */
public final class CodecShadows {
  private CodecShadows() {}

  /** Stands for libcore's {@code ByteBuffer.setAccessible}. The JDK's buffers are always usable. */
  public static void setAccessible(ByteBuffer buffer, boolean accessible) {}

  @Implements(MediaCodecList.class)
  public static final class ShadowMediaCodecList {
    private static final int ENCODER = 1;
    private static final int SOFTWARE_ONLY = 4;

    @Implementation(methodName = "native_init")
    public static void load() {}

    @Implementation(methodName = "native_getCodecCount")
    public static int count() {
      return Codec.ALL.size();
    }

    @Implementation
    public static String getCodecName(int index) {
      return Codec.ALL.get(index).name();
    }

    @Implementation
    public static String getCanonicalName(int index) {
      return getCodecName(index);
    }

    @Implementation
    public static int getAttributes(int index) {
      return SOFTWARE_ONLY | (Codec.ALL.get(index).isEncoder() ? ENCODER : 0);
    }

    /** That of codecs which run in a sandbox, as all but the newest do. */
    @Implementation(minSdk = 37)
    public static int getSecurityModel(int index) {
      return 0;
    }

    @Implementation
    public static String[] getSupportedTypes(int index) {
      return new String[] {Codec.ALL.get(index).type()};
    }

    @Implementation
    public static MediaCodecInfo.CodecCapabilities getCodecCapabilities(int index, String type) {
      return Codec.ALL.get(index).capabilities();
    }

    @Implementation(methodName = "native_getGlobalSettings")
    public static Map<String, Object> settings() {
      return new HashMap<>();
    }

    @Implementation
    public static int findCodecByName(String name) {
      return Codec.ALL.stream().map(Codec::name).toList().indexOf(name);
    }
  }

  @Implements(MediaCodec.class)
  public static final class ShadowMediaCodec {
    private enum State {
      UNINITIALIZED,
      CONFIGURED,
      RUNNING,
      /** Only with a callback. Without one, a flush leaves the codec running. */
      FLUSHED,
      RELEASED
    }

    private static final int EVENT_CALLBACK = 1;
    private static final int EVENT_RENDERED = 3;
    private static final int INPUT_AVAILABLE = 1;
    private static final int OUTPUT_AVAILABLE = 2;
    private static final int FORMAT_CHANGED = 4;
    private static final int POLL_MILLIS = 10;

    @RealObject private MediaCodec real;
    private State state = State.UNINITIALIZED;
    private Codec codec;
    private Map<String, Object> inputFormat;
    private Decoder decoder;
    private BufferQueue surface;
    private boolean callsBack;
    private boolean tellsOfRendering;
    private boolean formatIsKnown;

    @Implementation(methodName = "native_init")
    public static void load() {}

    @Implementation(methodName = "native_setup")
    public void setUp(String name, boolean isType, boolean encoder, int pid, int uid)
        throws IOException {
      if (name == null) {
        throw Refusal.of(new NullPointerException());
      }
      String failure = "Failed to initialize " + name;
      codec =
          Codec.ALL.stream()
              .filter(
                  it ->
                      isType
                          ? it.type().equalsIgnoreCase(name) && it.isEncoder() == encoder
                          : it.name().equals(name))
              .findFirst()
              .orElse(null);
      if (codec == null) {
        throw Refusal.of(new IllegalArgumentException(failure + ", error 0xfffffffe"));
      }
      if (codec.isEncoder()) {
        throw Limits.mark(new IOException(failure), LimitKind.MEDIA_ENCODER);
      }
    }

    @Implementation(methodName = "native_setCallback")
    public void setCallback(MediaCodec.Callback callback) {
      require(State.UNINITIALIZED, State.CONFIGURED);
      callsBack = callback != null;
    }

    @Implementation(methodName = "native_configure")
    public void configure(
        String[] keys,
        Object[] values,
        Surface target,
        MediaCrypto crypto,
        IHwBinder descrambler,
        int flags) {
      require(State.UNINITIALIZED);
      inputFormat = new HashMap<>();
      for (int i = 0; keys != null && i < keys.length; i++) {
        inputFormat.put(keys[i], values[i]);
      }
      decoder = new Decoder(codec, inputFormat);
      surface = null;
      if (target != null) {
        setSurface(target);
      }
      formatIsKnown = false;
      state = State.CONFIGURED;
    }

    @Implementation(methodName = "native_setSurface")
    public void setSurface(Surface target) {
      surface = Producer.queueOf(target);
      if (surface == null) {
        throw Refusal.of(new IllegalArgumentException("The surface has been released"));
      }
    }

    @Implementation(methodName = "native_detachOutputSurface")
    public void detachSurface() {
      surface = null;
    }

    @Implementation(methodName = "native_start")
    public void start() {
      require(State.CONFIGURED, State.FLUSHED);
      state = State.RUNNING;
      callBack();
    }

    @Implementation(methodName = "native_flush")
    public void flush() {
      require(State.RUNNING, State.FLUSHED);
      decoder.flush();
      state = callsBack ? State.FLUSHED : State.RUNNING;
    }

    @Implementation(methodName = "native_stop")
    public void stop() {
      requireAlive();
      state = State.UNINITIALIZED;
      decoder = null;
    }

    @Implementation(methodName = "native_reset")
    public void reset() {
      stop();
      callsBack = false;
    }

    @Implementation(methodName = "native_release")
    public void release() {
      state = State.RELEASED;
      decoder = null;
    }

    @Implementation(methodName = "native_finalize")
    public static void finish() {}

    @Implementation(methodName = "native_dequeueInputBuffer")
    public int dequeueInput(long timeoutMicros) {
      return poll(timeoutMicros, () -> decoder.lendInput());
    }

    @Implementation(methodName = "native_queueInputBuffer")
    public void queueInput(int index, int offset, int size, long micros, int flags) {
      requireLent(true, index);
      decoder.takeInput(index, size, micros, flags);
      callBack();
    }

    @Implementation(methodName = "native_dequeueOutputBuffer")
    public int dequeueOutput(MediaCodec.BufferInfo info, long timeoutMicros) {
      return poll(timeoutMicros, () -> nextOutput(info));
    }

    @Implementation
    public void releaseOutputBuffer(int index, boolean render, boolean isTimed, long nanos) {
      requireLent(false, index);
      MediaCodec.BufferInfo info = decoder.takeOutput(index);
      if (render && surface != null && info.size > 0) {
        surface.queue(Frame.BLACK, isTimed ? nanos : info.presentationTimeUs * 1000);
        if (tellsOfRendering) {
          Map<String, Long> times =
              Map.of(
                  "0-media-time-us", info.presentationTimeUs, "0-system-nano", System.nanoTime());
          Reflect.call(real, "postEventFromNative", EVENT_RENDERED, 0, 0, times);
        }
      }
      callBack();
    }

    @Implementation
    public ByteBuffer getBuffer(boolean isInput, int index) {
      requireLent(isInput, index);
      return !isInput && surface != null ? null : decoder.buffer(isInput, index);
    }

    @Implementation
    public ByteBuffer[] getBuffers(boolean isInput) {
      require(State.RUNNING, State.FLUSHED);
      return IntStream.range(0, Decoder.SLOTS)
          .mapToObj(index -> decoder.buffer(isInput, index))
          .toArray(ByteBuffer[]::new);
    }

    @Implementation
    public Map<String, Object> getFormatNative(boolean isInput) {
      require(State.CONFIGURED, State.RUNNING, State.FLUSHED);
      return isInput ? new HashMap<>(inputFormat) : decoder.outputFormat();
    }

    @Implementation
    public Map<String, Object> getOutputFormatNative(int index) {
      return getFormatNative(false);
    }

    @Implementation
    public String getCanonicalName() {
      requireAlive();
      return codec.name();
    }

    @Implementation
    public MediaCodecInfo getOwnCodecInfo() {
      return MediaCodecList.getInfoFor(getCanonicalName());
    }

    @Implementation(methodName = "native_enableOnFrameRenderedListener")
    public void tellOfRendering(boolean wanted) {
      tellsOfRendering = wanted;
    }

    @Implementation
    public void setVideoScalingMode(int mode) {
      requireAlive();
    }

    @Implementation
    public void setParameters(String[] keys, Object[] values) {
      requireAlive();
    }

    @Implementation(methodName = "native_getMetrics")
    public PersistableBundle metrics() {
      PersistableBundle metrics = new PersistableBundle();
      metrics.putString(MediaCodec.MetricsConstants.CODEC, getCanonicalName());
      return metrics;
    }

    @Implementation(methodName = "native_getSupportedVendorParameters")
    public static List<String> vendorParameters() {
      return new ArrayList<>();
    }

    @Implementation
    public static Surface createPersistentInputSurface() {
      Surface surface =
          (Surface) Reflect.construct(Reflect.type("android.media.MediaCodec$PersistentSurface"));
      Producer.of(surface).connect(DisplayQueue.forEncoder());
      return surface;
    }

    @Implementation(methodName = "native_releasePersistentInputSurface")
    public static void releasePersistent(Surface surface) {}

    private int nextOutput(MediaCodec.BufferInfo info) {
      if (!decoder.hasOutput()) {
        return MediaCodec.INFO_TRY_AGAIN_LATER;
      }
      if (!formatIsKnown) {
        formatIsKnown = true;
        return MediaCodec.INFO_OUTPUT_FORMAT_CHANGED;
      }
      Decoder.Output output = decoder.lendOutput();
      info.set(0, output.info().size, output.info().presentationTimeUs, output.info().flags);
      return output.index();
    }

    /** Hands every buffer that is ready to the app's callback, if it has one. */
    private void callBack() {
      while (callsBack && decoder.hasOutput()) {
        MediaCodec.BufferInfo info = new MediaCodec.BufferInfo();
        int index = nextOutput(info);
        if (index >= 0) {
          post(OUTPUT_AVAILABLE, index, info);
        } else {
          post(FORMAT_CHANGED, 0, decoder.outputFormat());
        }
      }
      for (int index; callsBack && (index = decoder.lendInput()) >= 0; ) {
        post(INPUT_AVAILABLE, index, null);
      }
    }

    private void post(int kind, int index, Object value) {
      Reflect.call(real, "postEventFromNative", EVENT_CALLBACK, kind, index, value);
    }

    /** A negative timeout has no end. */
    private int poll(long timeoutMicros, IntSupplier attempt) {
      long left = timeoutMicros < 0 ? Long.MAX_VALUE : Math.ceilDiv(timeoutMicros, 1000);
      for (; ; left -= POLL_MILLIS) {
        require(State.RUNNING);
        if (callsBack) {
          throw Refusal.of(new IllegalStateException("Invalid to call in async mode"));
        }
        int result = attempt.getAsInt();
        if (result != MediaCodec.INFO_TRY_AGAIN_LATER || left <= 0) {
          return result;
        }
        SystemClock.sleep(Math.min(left, POLL_MILLIS));
      }
    }

    private void requireLent(boolean isInput, int index) {
      require(State.RUNNING, State.FLUSHED);
      if (!decoder.isLent(isInput, index)) {
        throw Refusal.of(new IllegalStateException("client does not own the buffer #" + index));
      }
    }

    private void requireAlive() {
      if (state == State.RELEASED) {
        throw Refusal.of(new IllegalStateException("codec is released already"));
      }
    }

    private void require(State... allowed) {
      if (!List.of(allowed).contains(state)) {
        throw Refusal.of(new IllegalStateException("Invalid to call at " + state + " state"));
      }
    }
  }
}
