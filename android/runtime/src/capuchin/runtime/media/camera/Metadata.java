package capuchin.runtime.media.camera;

import android.hardware.camera2.impl.CameraMetadataNative;
import java.util.Set;
import org.robolectric.shadow.api.Shadow;

/** The entries of characteristics, of a request or of a result. */
public interface Metadata {
  Set<String> names();

  static Metadata of(CameraMetadataNative metadata) {
    return Shadow.extract(metadata);
  }

  /** Android lists keys by number. Only the framework compares those, so any will do. */
  static int tagOf(String name) {
    return name.hashCode();
  }

  default int[] tags() {
    return names().stream().mapToInt(Metadata::tagOf).sorted().toArray();
  }
}
