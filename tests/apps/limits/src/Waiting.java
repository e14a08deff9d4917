package fixture.limits;

import com.google.android.gms.maps.GoogleMap;

/** On a phone it would have been given a map, and a place on it. */
final class Waiting {
  private GoogleMap map;
  private String place;

  void clearMap() {
    map.clear();
  }

  String place() {
    return place.trim();
  }
}
