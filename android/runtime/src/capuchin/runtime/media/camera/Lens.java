package capuchin.runtime.media.camera;

import android.util.Range;
import android.util.Size;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The phone's cameras. As on many phones, the front one has a fixed focus and no flash. */
public enum Lens {
  BACK(90),
  FRONT(270);

  /**
   * The first is the whole sensor's. They are few pixels for a phone, so that pictures are cheap.
   */
  static final List<Size> SIZES =
      Stream.of(
              ("2048x1536 1920x1080 1600x1200 1440x1080 1280x960 1280x720 1024x768 960x720 800x600"
                      + " 800x480 720x480 640x480 640x360 352x288 320x240 176x144")
                  .split(" "))
          .map(Size::parseSize)
          .toList();

  static final List<Size> THUMBNAIL_SIZES =
      List.of(new Size(0, 0), new Size(160, 120), new Size(256, 144), new Size(320, 240));
  static final List<Range<Integer>> FRAME_RATES =
      List.of(
          Range.create(15, 15), Range.create(24, 24), Range.create(15, 30), Range.create(30, 30));
  static final int MAX_ZOOM = 4;
  static final int MAX_EXPOSURE_STEPS = 12;
  static final int EXPOSURE_STEPS_PER_STOP = 6;
  static final float FOCAL_MILLIMETRES = 4.4f;

  private final int orientation;

  Lens(int orientation) {
    this.orientation = orientation;
  }

  public static Optional<Lens> withId(String id) {
    return Arrays.stream(values()).filter(lens -> lens.id().equals(id)).findFirst();
  }

  public static Optional<Lens> withId(int id) {
    return withId(String.valueOf(id));
  }

  /** How far its pictures must be turned clockwise to be upright, in degrees. */
  public int orientation() {
    return orientation;
  }

  String id() {
    return String.valueOf(ordinal());
  }

  boolean hasFlash() {
    return this == BACK;
  }

  boolean focuses() {
    return this == BACK;
  }
}
