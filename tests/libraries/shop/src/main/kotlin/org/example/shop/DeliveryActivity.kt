package org.example.shop

import android.os.Bundle
import android.view.View
import androidx.fragment.app.FragmentActivity
import com.google.android.gms.maps.GoogleMap
import com.google.android.gms.maps.SupportMapFragment

/** As [BranchesActivity], but Kotlin's check of the field throws before the null is used. */
class DeliveryActivity : FragmentActivity(R.layout.map) {
  private lateinit var map: GoogleMap

  override fun onCreate(state: Bundle?) {
    super.onCreate(state)
    val fragment = supportFragmentManager.findFragmentById(R.id.map) as SupportMapFragment
    fragment.getMapAsync { map = it }
    findViewById<View>(R.id.satellite)!!.setOnClickListener {
      map.mapType = GoogleMap.MAP_TYPE_SATELLITE
    }
  }
}
