package capuchin.runtime.media.camera;

import android.graphics.ImageFormat;
import android.util.Size;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The parameters of {@code android.hardware.Camera}, checked as Android's camera service does. */
final class LegacyParameters {
  private static final int ZOOM_STEPS = 30;
  private static final int MAX_PREVIEW_HEIGHT = 1080;
  private static final int AREA_EDGE = 1000;
  private static final String NO_AREA = "(0,0,0,0,0)";
  private static final String SUPPORTED = "-values";
  private static final String RATE = "preview-frame-rate";
  private static final String RATE_RANGE = "preview-fps-range";

  private final Map<String, String> defaults = new LinkedHashMap<>();
  private Map<String, String> values;

  LegacyParameters(Lens lens) {
    String previews =
        join(Lens.SIZES.stream().filter(size -> size.getHeight() <= MAX_PREVIEW_HEIGHT));
    choice("preview-size", "640x480", previews);
    choice("video-size", "1920x1080", previews);
    choice("picture-size", Lens.SIZES.getFirst().toString(), join(Lens.SIZES.stream()));
    choice("preview-format", "yuv420sp", "yuv420p,yuv420sp");
    choice("picture-format", "jpeg", "jpeg");
    choice("effect", "none", "none,mono,negative,sepia");
    choice("antibanding", "auto", "off,50hz,60hz,auto");
    choice("scene-mode", "auto", "auto,action,portrait,landscape,night,sports,barcode");
    choice(
        "whitebalance",
        "auto",
        "auto,incandescent,fluorescent,warm-fluorescent,daylight,cloudy-daylight,twilight,shade");
    if (lens.focuses()) {
      choice("focus-mode", "auto", "infinity,auto,macro,continuous-video,continuous-picture");
    } else {
      choice("focus-mode", "fixed", "fixed");
    }
    if (lens.hasFlash()) {
      choice("flash-mode", "off", "off,auto,on,torch");
    }
    choice(RATE, "30", "15,24,30");
    choice(
        RATE_RANGE,
        "15000,30000",
        join(
            Lens.FRAME_RATES.stream()
                .map(it -> "(" + it.getLower() + "000," + it.getUpper() + "000)")));
    defaults.putAll(
        parse(
            "preferred-preview-size-for-video=1920x1080;jpeg-quality=90;jpeg-thumbnail-quality=90;"
                + "jpeg-thumbnail-width=320;jpeg-thumbnail-height=240;rotation=0;zoom=0;"
                + "zoom-supported=true;smooth-zoom-supported=false;exposure-compensation=0;"
                + "auto-exposure-lock=false;auto-exposure-lock-supported=true;"
                + "auto-whitebalance-lock=false;auto-whitebalance-lock-supported=true;"
                + "horizontal-view-angle=64.9;vertical-view-angle=51;recording-hint=false;"
                + "focus-distances=Infinity,Infinity,Infinity;max-num-metering-areas=1;"
                + "max-num-detected-faces-hw=10;max-num-detected-faces-sw=0;"
                + "video-snapshot-supported=true;video-stabilization=false;"
                + "video-stabilization-supported=true"));
    put("jpeg-thumbnail-size-values", join(Lens.THUMBNAIL_SIZES.stream()));
    put("focal-length", Lens.FOCAL_MILLIMETRES);
    put("focus-areas", NO_AREA);
    put("metering-areas", NO_AREA);
    put("max-num-focus-areas", lens.focuses() ? 1 : 0);
    put("min-exposure-compensation", -Lens.MAX_EXPOSURE_STEPS);
    put("max-exposure-compensation", Lens.MAX_EXPOSURE_STEPS);
    put("exposure-compensation-step", 1f / Lens.EXPOSURE_STEPS_PER_STOP);
    put("max-zoom", ZOOM_STEPS);
    put(
        "zoom-ratios",
        join(
            IntStream.rangeClosed(0, ZOOM_STEPS)
                .mapToObj(step -> 100 + step * 100 * (Lens.MAX_ZOOM - 1) / ZOOM_STEPS)));
    values = defaults;
  }

  String flatten() {
    return values.entrySet().stream().map(Object::toString).collect(Collectors.joining(";"));
  }

  /** Takes all of them, or returns false and takes none. */
  boolean set(String flattened, boolean isPreviewing) {
    Map<String, String> wanted = parse(flattened);
    boolean isValid =
        Stream.of("preview-size", "preview-format")
                .noneMatch(key -> isPreviewing && !values.get(key).equals(wanted.get(key)))
            && Stream.of(
                    "preview-size", "preview-format", "picture-size", "video-size", "focus-mode")
                .allMatch(key -> isSupported(key, wanted.get(key)))
            && (defaults.containsKey("flash-mode")
                || wanted.getOrDefault("flash-mode", "off").equals("off"))
            && hasValidRate(wanted)
            && isWithin(wanted.get("zoom"), 0, ZOOM_STEPS)
            && isWithin(wanted.get("jpeg-quality"), 0, 100)
            && isWithin(
                wanted.get("exposure-compensation"),
                -Lens.MAX_EXPOSURE_STEPS,
                Lens.MAX_EXPOSURE_STEPS)
            && Arrays.asList("0", "90", "180", "270").contains(wanted.get("rotation"))
            && isArea(wanted.get("focus-areas"))
            && isArea(wanted.get("metering-areas"));
    if (isValid) {
      values = wanted;
    }
    return isValid;
  }

  Size previewSize() {
    return Size.parseSize(values.get("preview-size"));
  }

  Size pictureSize() {
    return Size.parseSize(values.get("picture-size"));
  }

  int previewFormat() {
    return values.get("preview-format").equals("yuv420p") ? ImageFormat.YV12 : ImageFormat.NV21;
  }

  int rotation() {
    return Integer.parseInt(values.get("rotation"));
  }

  /** Of the rate and the range, the one that was set later counts. */
  private boolean hasValidRate(Map<String, String> wanted) {
    List<String> order = List.copyOf(wanted.keySet());
    return order.indexOf(RATE) > order.indexOf(RATE_RANGE)
        ? isWithin(wanted.get(RATE), 15, 30)
        : defaults.get(RATE_RANGE + SUPPORTED).contains("(" + wanted.get(RATE_RANGE) + ")");
  }

  private boolean isSupported(String key, String value) {
    return Arrays.asList(defaults.get(key + SUPPORTED).split(",")).contains(value);
  }

  /** At most one, as left, top, right, bottom and weight. */
  private static boolean isArea(String text) {
    String area = Objects.requireNonNullElse(text, NO_AREA);
    if (area.isEmpty() || area.equals(NO_AREA)) {
      return true;
    }
    String[] parts = area.replaceAll("[()]", "").split(",");
    return parts.length == 5
        && Arrays.stream(parts).allMatch(part -> isWithin(part, -AREA_EDGE, AREA_EDGE))
        && isWithin(parts[2], Integer.parseInt(parts[0]) + 1, AREA_EDGE)
        && isWithin(parts[3], Integer.parseInt(parts[1]) + 1, AREA_EDGE)
        && isWithin(parts[4], 1, AREA_EDGE);
  }

  private static boolean isWithin(String number, int least, int most) {
    return number != null
        && number.matches("-?\\d{1,9}")
        && Integer.parseInt(number) >= least
        && Integer.parseInt(number) <= most;
  }

  private void choice(String key, String value, String supported) {
    put(key + SUPPORTED, supported);
    put(key, value);
  }

  private void put(String key, Object value) {
    defaults.put(key, value.toString());
  }

  private static Map<String, String> parse(String flattened) {
    Map<String, String> parsed = new LinkedHashMap<>();
    for (String entry : flattened.split(";")) {
      String[] sides = entry.split("=", 2);
      if (sides.length == 2) {
        parsed.put(sides[0], sides[1]);
      }
    }
    return parsed;
  }

  private static String join(Stream<?> items) {
    return items.map(Object::toString).collect(Collectors.joining(","));
  }
}
