package org.example.shop

import android.content.Context
import com.android.billingclient.api.BillingClient
import com.android.billingclient.api.BillingClientStateListener
import com.android.billingclient.api.BillingResult
import com.android.billingclient.api.PendingPurchasesParams
import com.google.android.gms.ads.MobileAds
import com.google.android.gms.common.ConnectionResult
import com.google.android.gms.common.GoogleApiAvailability
import com.google.android.gms.maps.MapsInitializer
import fixture.expect
import fixture.reach

/** A phone with no store, or with no account in it, says that it cannot bill. */
fun connectToBilling(context: Context) {
  val client =
      BillingClient.newBuilder(context)
          .setListener { _, _ -> }
          .enablePendingPurchases(
              PendingPurchasesParams.newBuilder().enableOneTimeProducts().build()
          )
          .build()
  client.startConnection(
      object : BillingClientStateListener {
        override fun onBillingSetupFinished(result: BillingResult) {
          expect(BillingClient.BillingResponseCode.BILLING_UNAVAILABLE, result.responseCode)
          reach("Billing")
        }

        override fun onBillingServiceDisconnected() {}
      }
  )
}

suspend fun awaitAds(shop: ShopApplication) {
  expect(true, shop.ads.await().adapterStatusMap.isNotEmpty())
  // This throws unless AdMob has started.
  MobileAds.setAppMuted(true)
  reach("AdMob")
}

fun startMaps(context: Context) {
  val services = GoogleApiAvailability.getInstance().isGooglePlayServicesAvailable(context)
  val maps = MapsInitializer.initialize(context)
  expect(services == ConnectionResult.SUCCESS, maps == ConnectionResult.SUCCESS)
  reach("Maps")
}
