package fixture.limits;

import com.google.android.gms.maps.GoogleMap;

/** On a phone it would have been given a map, a place on it, and a camera. */
@SuppressWarnings("deprecation")
final class Waiting {
  private GoogleMap map;
  private String place;
  private android.hardware.Camera camera;

  void clearMap() {
    map.clear();
  }

  String place() {
    return place.trim();
  }

  void switchCamera() {
    camera = android.hardware.Camera.open(1 % android.hardware.Camera.getNumberOfCameras());
    camera.release();
  }
}
