package capuchin.runtime;

import capuchin.hidden.Origin;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the crashes that follow from what most phones have and this one lacks. */
final class MissingParts {
  private static final String GMS = "com.google.android.gms.";

  /** Only Play services make objects of these classes, so here every reference to one is null. */
  private static final Pattern NULL_MAP =
      Pattern.compile(
          "Cannot invoke \"com\\.google\\.android\\.gms\\.maps\\."
              + "(GoogleMap|Projection|StreetViewPanorama|UiSettings"
              + "|model\\.(Circle|GroundOverlay|Marker|Polygon|Polyline|TileOverlay))\\.");

  private static final Pattern NULL_CAMERA =
      Pattern.compile("Cannot invoke \"android\\.hardware\\.Camera(\\$Parameters)?\\.");

  private static final Pattern NULL_FIELD = Pattern.compile("because \"this\\.[\\w$.]+\" is null");

  /** What the client library says when it has no service to talk to. */
  private static final Pattern NO_SERVICE =
      Pattern.compile(
          "(CameraUpdate|BitmapDescriptor)Factory is not initialized"
              + "|GoogleApiClient (is not|must be) connected|Not connected\\. Call connect"
              + "|API is not available on this device|SERVICE_(MISSING|INVALID)");

  private MissingParts() {}

  /** {@code libraries} are the shared libraries that the app's manifest requires. */
  static Optional<String> behind(Throwable root, List<String> libraries, ClassLoader classes) {
    String message = String.valueOf(root.getMessage());
    boolean isNull = root instanceof NullPointerException;
    if (isNull && NULL_MAP.matcher(message).lookingAt() || isFromPlayClient(root, message)) {
      return Optional.of("Google Play services");
    }
    // What is set up once the map is ready never is.
    if (isNull
        && NULL_FIELD.matcher(message).find()
        && keeps(root, GMS + "maps.GoogleMap", classes)) {
      return Optional.of("Google Play services");
    }
    // The number of cameras is 0.
    if (isNull && NULL_CAMERA.matcher(message).lookingAt()
        || root instanceof ArithmeticException && keeps(root, "android.hardware.Camera", classes)) {
      return Optional.of("camera");
    }
    if (isUnbackedSurface(root)) {
      return Optional.of("drawing on a SurfaceTexture");
    }
    return Linkage.missingClass(root)
        .flatMap(name -> libraries.stream().filter(it -> name.startsWith(it + ".")).findFirst())
        .map(library -> "shared library " + library + ", which this phone lacks");
  }

  /** Whether the class that threw, or the one that it is nested in, has a field of that type. */
  private static boolean keeps(Throwable root, String fieldType, ClassLoader classes) {
    return Arrays.stream(root.getStackTrace())
        .limit(1)
        .map(StackTraceElement::getClassName)
        .flatMap(name -> Stream.of(name, name.replaceFirst("\\$.*", "")))
        .anyMatch(name -> hasField(name, fieldType, classes));
  }

  private static boolean hasField(String owner, String fieldType, ClassLoader classes) {
    try {
      return Stream.<Class<?>>iterate(
              Class.forName(owner, false, classes),
              type -> type != null && Origin.isApp(type),
              Class::getSuperclass)
          .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
          .anyMatch(field -> field.getType().getName().equals(fieldType));
    } catch (ClassNotFoundException | LinkageError unreadable) {
      return false; // the crash is then reported as it is
    }
  }

  private static boolean isFromPlayClient(Throwable root, String message) {
    String type = root.getClass().getName();
    if (type.equals(GMS + "common.GooglePlayServicesNotAvailableException")
        || type.equals(GMS + "common.GooglePlayServicesRepairableException")) {
      return true;
    }
    StackTraceElement[] frames = root.getStackTrace();
    boolean isTheirs =
        type.startsWith(GMS) || frames.length > 0 && frames[0].getClassName().startsWith(GMS);
    return isTheirs && NO_SERVICE.matcher(message).find()
        || Arrays.stream(frames).anyMatch(MissingParts::isInstallButton);
  }

  /** The button that stands in a map's place and offers to install Play services. */
  private static boolean isInstallButton(StackTraceElement frame) {
    return frame.getClassName().startsWith(GMS + "dynamic.")
        && frame.getMethodName().equals("onClick");
  }

  /** A SurfaceView's surface never comes here; one made from a texture has no buffers. */
  private static boolean isUnbackedSurface(Throwable root) {
    StackTraceElement[] frames = root.getStackTrace();
    return frames.length > 0
        && frames[0].getClassName().equals("android.view.Surface")
        && frames[0].getMethodName().endsWith("checkNotReleasedLocked");
  }
}
