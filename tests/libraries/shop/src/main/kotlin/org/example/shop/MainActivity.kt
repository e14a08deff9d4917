package org.example.shop

import android.content.Intent
import android.os.Bundle
import androidx.fragment.app.FragmentActivity
import androidx.lifecycle.lifecycleScope
import fixture.Buttons
import kotlinx.coroutines.launch

class MainActivity : FragmentActivity() {
  override fun onCreate(state: Bundle?) {
    super.onCreate(state)
    val shop = application as ShopApplication
    setContentView(
        Buttons(this).apply {
          button("Firebase") { lifecycleScope.launch { identifyInstallation(shop) } }
          button("Crashlytics") { lifecycleScope.launch { recordInCrashlytics(shop) } }
          button("Sentry") { captureInSentry() }
          button("Billing") { connectToBilling(shop) }
          button("AdMob") { lifecycleScope.launch { awaitAds(shop) } }
          button("Maps") { startMaps(shop) }
          button("Branches") { startActivity(Intent(context, BranchesActivity::class.java)) }
          button("Delivery") { startActivity(Intent(context, DeliveryActivity::class.java)) }
        }
    )
  }
}
