package capuchin.runtime.shadows.media;

import android.graphics.ImageFormat;
import android.hardware.HardwareBuffer;
import android.media.Image;
import android.media.ImageReader;
import android.media.ImageWriter;
import android.os.SystemClock;
import android.view.Surface;
import capuchin.hidden.Reflect;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.runtime.media.surface.BufferQueue;
import capuchin.runtime.media.surface.ImageBuffer;
import capuchin.runtime.media.surface.ImageQueue;
import capuchin.runtime.media.surface.Producer;
import capuchin.runtime.shadows.Originals;
import capuchin.system.binder.Refusal;
import java.util.List;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadow.api.Shadow;

/** Images from the camera and from writers. Those that Android's renderer draws stay native. */
public final class ImageShadows {
  private static final int NO_FENCE = -1;

  private ImageShadows() {}

  @Implements(value = ImageReader.class, callNativeMethodsByDefault = true)
  public static final class ShadowImageReader {
    private static final int ACQUIRED = 0;
    private static final int NONE_WAITS = 1;
    private static final int TOO_MANY = 2;

    @RealObject private ImageReader reader;
    private ImageQueue queue;
    private boolean isNative;
    private boolean hasOtherProducer;

    /** The host library loads this class before its native methods are bound, so this waits. */
    @Implementation(methodName = "__staticInitializer__")
    public static void deferStaticInitializer() {}

    @Implementation
    public void nativeInit(
        Object self, int width, int height, int maxImages, long usage, int format, int dataSpace) {
      Runnable onFrame = () -> Reflect.call(ImageReader.class, "postEventFromNative", self);
      queue = new ImageQueue(format, usage, width, height, maxImages, onFrame);
      isNative = format == ImageFormat.RGB_565 || !ImageFormat.isPublicFormat(format);
      if (isNative) {
        original("nativeInit", self, width, height, maxImages, usage, format, dataSpace);
      }
    }

    @Implementation
    public Surface nativeGetSurface() {
      Surface surface = isNative ? original("nativeGetSurface") : new Surface();
      Producer.of(surface).connect(queue);
      return surface;
    }

    @Implementation
    public int nativeImageSetup(Image image) {
      int acquired = Reflect.<List<?>>get(reader, "mAcquiredImages").size();
      if (acquired >= reader.getMaxImages()) {
        return TOO_MANY;
      }
      ImageBuffer buffer = queue.acquire();
      if (buffer == null) {
        // The host's queue has one buffer, and gives it as often as it is asked.
        return isNative && !hasOtherProducer && acquired == 0
            ? this.<Integer>original("nativeImageSetup", image)
            : NONE_WAITS;
      }
      hasOtherProducer = true;
      Shadow.<ShadowReaderImage>extract(image).buffer = buffer;
      Reflect.set(image, "mTimestamp", buffer.nanos());
      return ACQUIRED;
    }

    @Implementation
    public void nativeReleaseImage(Image image) {
      if (Shadow.<ShadowReaderImage>extract(image).buffer == null) {
        original("nativeReleaseImage", image);
      }
    }

    @Implementation
    public static int nativeDetachImage(Image image, boolean throwsIllegalState) {
      return 0;
    }

    @Implementation
    public static void nativeDiscardFreeBuffers() {}

    @Implementation
    public void nativeClose() {
      if (queue != null) {
        queue.abandon();
      }
      if (isNative) {
        original("nativeClose");
      }
    }

    private <T> T original(String method, Object... arguments) {
      return Originals.call(ImageReader.class, reader, method, arguments);
    }
  }

  @Implements(
      className = "android.media.ImageReader$SurfaceImage",
      callNativeMethodsByDefault = true)
  public static final class ShadowReaderImage {
    @RealObject private Image image;

    /** Null for a native image. */
    private ImageBuffer buffer;

    @Implementation
    public Image.Plane[] getPlanes() {
      return buffer != null ? buffer.planes(image) : original("getPlanes");
    }

    @Implementation
    public int nativeGetWidth() {
      return buffer != null ? buffer.queue().width() : this.<Integer>original("nativeGetWidth");
    }

    @Implementation
    public int nativeGetHeight() {
      return buffer != null ? buffer.queue().height() : this.<Integer>original("nativeGetHeight");
    }

    @Implementation
    public static int nativeGetFormat(int readerFormat) {
      return readerFormat;
    }

    @Implementation
    public static int nativeGetFenceFd() {
      return NO_FENCE;
    }

    @Implementation
    public static HardwareBuffer nativeGetHardwareBuffer() {
      Limits.record(LimitKind.HARDWARE_BUFFER);
      return null;
    }

    private <T> T original(String method) {
      return Originals.call(image.getClass(), image, method);
    }
  }

  @Implements(ImageWriter.class)
  public static final class ShadowImageWriter {
    @RealObject private ImageWriter writer;
    private BufferQueue queue;
    private Object self;

    @Implementation
    public long nativeInit(
        Object weakSelf,
        Surface surface,
        int maxImages,
        int width,
        int height,
        boolean usesFormatOfSurface,
        int format,
        int dataSpace,
        long usage) {
      queue = Producer.queueOf(surface);
      if (queue == null) {
        throw Refusal.of(new IllegalArgumentException("The surface has been released"));
      }
      self = weakSelf;
      Reflect.set(writer, "mWriterFormat", usesFormatOfSurface ? queue.format() : format);
      return 1;
    }

    @Implementation
    public void nativeDequeueInputImage(long context, Image image) {
      if (queue.isAbandoned()) {
        throw Refusal.of(new IllegalStateException("Surface has been abandoned"));
      }
      Shadow.<ShadowWriterImage>extract(image).buffer = ImageBuffer.blank(queue);
    }

    @Implementation
    public void nativeQueueInputImage(
        long context,
        Image image,
        long nanos,
        int dataSpace,
        int left,
        int top,
        int right,
        int bottom,
        int transform,
        int scaling) {
      send(Shadow.<ShadowWriterImage>extract(image).buffer, nanos);
    }

    /** The image is one of a reader. */
    @Implementation
    public void attachAndQueueInputImage(Image image) {
      ImageBuffer buffer = Shadow.<ShadowReaderImage>extract(image).buffer;
      if (buffer == null) {
        Limits.record(LimitKind.HARDWARE_BUFFER);
      } else {
        send(buffer, image.getTimestamp());
      }
    }

    private void send(ImageBuffer buffer, long nanos) {
      queue.queue(buffer.frame(), nanos == Long.MIN_VALUE ? SystemClock.uptimeNanos() : nanos);
      Reflect.call(ImageWriter.class, "postEventFromNative", self);
    }
  }

  @Implements(className = "android.media.ImageWriter$WriterSurfaceImage")
  public static final class ShadowWriterImage {
    @RealObject private Image image;
    private ImageBuffer buffer;

    @Implementation
    public Image.Plane[] getPlanes() {
      return buffer.planes(image);
    }

    @Implementation
    public int nativeGetFormat(int dataSpace) {
      return buffer.queue().format();
    }
  }
}
