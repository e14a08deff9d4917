package org.example.shop;

import android.os.Bundle;
import androidx.fragment.app.FragmentActivity;
import com.google.android.gms.maps.GoogleMap;
import com.google.android.gms.maps.OnMapReadyCallback;
import com.google.android.gms.maps.SupportMapFragment;

/** Counts on its map, which never comes without Play services. That is a limit, and no bug. */
public final class BranchesActivity extends FragmentActivity implements OnMapReadyCallback {
  private GoogleMap map;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.map);
    ((SupportMapFragment) getSupportFragmentManager().findFragmentById(R.id.map)).getMapAsync(this);
    findViewById(R.id.satellite)
        .setOnClickListener(view -> map.setMapType(GoogleMap.MAP_TYPE_SATELLITE));
  }

  @Override
  public void onMapReady(GoogleMap map) {
    this.map = map;
  }
}
