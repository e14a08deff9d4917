package capuchin.runtime.media.camera;

import android.graphics.ImageFormat;
import android.hardware.HardwareBuffer;
import android.hardware.ICameraService;
import android.hardware.camera2.CaptureRequest;
import android.hardware.camera2.ICameraDeviceCallbacks;
import android.hardware.camera2.ICameraDeviceUser;
import android.hardware.camera2.impl.CameraMetadataNative;
import android.hardware.camera2.impl.CaptureResultExtras;
import android.hardware.camera2.impl.PhysicalCaptureResultInfo;
import android.hardware.camera2.params.OutputConfiguration;
import android.hardware.camera2.params.SessionConfiguration;
import android.hardware.camera2.utils.SubmitInfo;
import android.os.Build;
import android.os.RemoteException;
import android.os.SystemClock;
import capuchin.hidden.Reflect;
import capuchin.runtime.media.surface.BufferQueue;
import capuchin.runtime.media.surface.Producer;
import capuchin.system.binder.ByName;
import capuchin.system.services.Callbacks;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A camera that is open through camera2: its streams, and its queue of requests. */
final class CaptureDevice extends ICameraDeviceUser.Default implements CameraService.Client {
  private record Request(
      int id, int index, CameraMetadataNative settings, List<BufferQueue> targets) {}

  private record Capture(Request request, long frameNumber) {}

  private final CameraService service;
  private final Lens lens;
  private final Callbacks callbacks;
  private final ICameraDeviceCallbacks app;
  private final Controls controls;
  private final FrameClock clock;
  private final Map<Integer, OutputConfiguration> streams = new HashMap<>();
  private final Deque<Capture> waiting = new ArrayDeque<>();
  private List<Request> repeating = List.of();
  private long lastRepeated = NO_IN_FLIGHT_REPEATING_FRAMES;
  private int nextStream;
  private int nextRequest;
  private long nextFrame;
  private long lastNanos;
  private int audioRestriction;
  private boolean closed;

  CaptureDevice(CameraService service, Lens lens, Callbacks callbacks, ICameraDeviceCallbacks app) {
    this.service = service;
    this.lens = lens;
    this.callbacks = callbacks;
    this.app = app;
    controls = new Controls(lens);
    clock = new FrameClock(callbacks, this::takeFrame);
  }

  @Override
  public void evict() {
    disconnect();
    callbacks.post(
        () ->
            app.onDeviceError(ICameraDeviceCallbacks.ERROR_CAMERA_DISCONNECTED, extras(-1, 0, -1)));
  }

  @Override
  public void disconnect() {
    closed = true;
    clock.stop();
    service.left(lens, this);
  }

  @Override
  public CameraMetadataNative createDefaultRequest(int template) {
    requireOpen();
    // The later templates need capabilities that these cameras lack.
    require(
        template >= TEMPLATE_PREVIEW && template <= TEMPLATE_VIDEO_SNAPSHOT,
        "Template ID " + template + " is invalid or not supported");
    return controls.template(template);
  }

  @Override
  public boolean isSessionConfigurationSupported(SessionConfiguration session) {
    requireOpen();
    return session.getSessionType() == SessionConfiguration.SESSION_REGULAR
        && session.getInputConfiguration() == null
        && supports(session.getOutputConfigurations());
  }

  @Override
  public int createStream(OutputConfiguration output) {
    requireOpen();
    require(
        output.getSurfaces().stream()
            .map(Producer::queueOf)
            .allMatch(queue -> queue != null && !queue.isAbandoned()),
        "Surface was abandoned");
    streams.put(nextStream, output);
    return nextStream++;
  }

  @Override
  public void deleteStream(int id) {
    streams.remove(id);
  }

  @Override
  public int[] endConfigure(int mode, CameraMetadataNative parameters, long startMillis) {
    requireSupport(mode, streams.values());
    return new int[0];
  }

  private void requireSupport(int mode, Collection<OutputConfiguration> outputs) {
    requireOpen();
    require(mode == NORMAL_MODE && supports(outputs), "Unsupported set of inputs/outputs provided");
  }

  /** All of a session's changes in one call. Its two classes are new in Android 17. */
  @ByName(since = 37)
  public Object configureStreams(Object sessionConfigurationAndStreamIds) {
    Object change = sessionConfigurationAndStreamIds;
    Arrays.stream(Reflect.<int[]>get(change, "deletedStreamIds")).forEach(this::deleteStream);
    SessionConfiguration added = Reflect.get(change, "sessionConfigurationDelta");
    // The app learns of no stream from a call that fails, so none may be left of it.
    List<OutputConfiguration> all = new ArrayList<>(streams.values());
    all.addAll(added.getOutputConfigurations());
    requireSupport(added.getSessionType(), all);
    Object ids =
        Reflect.construct(Reflect.type("android.hardware.camera2.utils.OutputAndInputStreamIds"));
    Reflect.set(
        ids,
        "outputStreamIds",
        added.getOutputConfigurations().stream().mapToInt(this::createStream).toArray());
    Reflect.set(ids, "offlineStreamIds", new int[0]);
    return ids;
  }

  @Override
  public void prepare(int stream) {
    requireOpen();
    callbacks.post(() -> app.onPrepared(stream));
  }

  @Override
  public void prepare2(int buffers, int stream) {
    prepare(stream);
  }

  /** For one that does not repeat, the answer has its last frame; else that of the one before. */
  @Override
  public SubmitInfo submitRequestList(CaptureRequest[] burst, boolean repeats) {
    requireOpen();
    int id = nextRequest++;
    List<Request> requests = new ArrayList<>();
    for (CaptureRequest request : burst) {
      List<BufferQueue> targets =
          request.getTargets().stream().map(Producer::queueOf).filter(Objects::nonNull).toList();
      requests.add(new Request(id, requests.size(), request.getNativeCopy(), targets));
    }
    clock.hurry();
    if (!repeats) {
      return new SubmitInfo(id, enqueue(requests));
    }
    long before = stopRepeating();
    repeating = requests;
    repeatIfIdle();
    return new SubmitInfo(id, before);
  }

  @Override
  public long cancelRequest(int id) {
    requireOpen();
    require(
        !repeating.isEmpty() && repeating.getFirst().id() == id,
        "Canceling request ID " + id + " doesn't match the current request ID");
    clock.hurry();
    return stopRepeating();
  }

  /** The caller holds a lock that the results need, so they follow the call. */
  @Override
  public void waitUntilIdle() {
    requireOpen();
    while (!waiting.isEmpty()) {
      Capture capture = waiting.remove();
      callbacks.post(() -> complete(capture));
    }
    callbacks.post(this::restIfIdle);
  }

  @Override
  public long flush() {
    long last = stopRepeating();
    waitUntilIdle();
    return last;
  }

  @Override
  public void setCameraAudioRestriction(int mode) {
    audioRestriction = mode;
  }

  @Override
  public int getGlobalAudioRestriction() {
    return audioRestriction;
  }

  private void takeFrame() throws RemoteException {
    if (repeating.stream()
        .flatMap(it -> it.targets().stream())
        .anyMatch(BufferQueue::isAbandoned)) {
      int id = repeating.getFirst().id();
      app.onRepeatingRequestError(stopRepeating(), id);
    }
    repeatIfIdle();
    if (waiting.size() > 1) {
      clock.hurry();
    }
    if (!waiting.isEmpty()) {
      complete(waiting.remove());
    }
    restIfIdle();
  }

  private void complete(Capture capture) throws RemoteException {
    if (closed) {
      return;
    }
    Request request = capture.request();
    long nanos = Math.max(SystemClock.uptimeNanos(), lastNanos + 1000);
    lastNanos = nanos;
    CameraMetadataNative result = controls.result(request.settings(), nanos);
    CaptureResultExtras extras = extras(request.id(), request.index(), capture.frameNumber());
    Scene scene =
        new Scene(lens, Controls.number(request.settings(), CaptureRequest.JPEG_ORIENTATION));
    app.onCaptureStarted(extras, nanos);
    Object info =
        Build.VERSION.SDK_INT < 36
            ? null
            : Reflect.call(
                Reflect.type("android.hardware.camera2.CameraMetadataInfo"), "metadata", result);
    onResultReceived(app, result, info, extras, new PhysicalCaptureResultInfo[0]);
    request.targets().forEach(target -> target.queue(scene, nanos));
  }

  private void restIfIdle() throws RemoteException {
    if (waiting.isEmpty() && repeating.isEmpty() && !closed) {
      clock.stop();
      app.onDeviceIdle();
    }
  }

  private void repeatIfIdle() {
    if (waiting.isEmpty() && !repeating.isEmpty()) {
      lastRepeated = enqueue(repeating);
    }
  }

  /** Returns the last frame's number. */
  private long enqueue(List<Request> requests) {
    requests.forEach(request -> waiting.add(new Capture(request, nextFrame++)));
    return nextFrame - 1;
  }

  /** Returns the number of the last frame that repeating has asked for. */
  private long stopRepeating() {
    long last = lastRepeated;
    repeating = List.of();
    lastRepeated = NO_IN_FLIGHT_REPEATING_FRAMES;
    return last;
  }

  /** Any size will do, since Android would pick the nearest one. */
  private static boolean supports(Collection<OutputConfiguration> outputs) {
    List<Integer> formats =
        outputs.stream().map(it -> Reflect.<Integer>get(it, "mConfiguredFormat")).toList();
    long jpegs = formats.stream().filter(format -> format == HardwareBuffer.BLOB).count();
    long processed =
        formats.stream()
            .filter(format -> format == ImageFormat.PRIVATE || format == ImageFormat.YUV_420_888)
            .count();
    return jpegs + processed == formats.size()
        && jpegs <= Characteristics.MAX_JPEG_STREAMS
        && processed <= Characteristics.MAX_PROCESSED_STREAMS;
  }

  private static CaptureResultExtras extras(int request, int index, long frame) {
    CaptureResultExtras extras =
        new CaptureResultExtras(
            request, index, 0, 0, frame, 1, -1, null, frame - 1, -1, -1, false, 0);
    if (Build.VERSION.SDK_INT >= 37) {
      Class<?> start =
          Reflect.type("android.hardware.camera2.impl.MultiResConcurrentReadersStartInfo");
      Reflect.set(extras, "multiResConcurrentReadersStartInfo", Array.newInstance(start, 0));
    }
    return extras;
  }

  private void requireOpen() {
    if (closed) {
      throw CameraService.error(ICameraService.ERROR_DISCONNECTED, "Camera device no longer alive");
    }
  }

  private static void require(boolean condition, String complaint) {
    if (!condition) {
      throw CameraService.error(ICameraService.ERROR_ILLEGAL_ARGUMENT, complaint);
    }
  }

  @ByName
  private static native void onResultReceived(
      ICameraDeviceCallbacks receiver,
      @ByName.Optional CameraMetadataNative result,
      @ByName.Optional Object resultInfo,
      CaptureResultExtras resultExtras,
      PhysicalCaptureResultInfo[] physicalCaptureResultInfos)
      throws RemoteException;
}
