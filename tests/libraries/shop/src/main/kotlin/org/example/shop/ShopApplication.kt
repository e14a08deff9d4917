package org.example.shop

import android.app.Application
import com.google.android.gms.ads.MobileAds
import com.google.android.gms.ads.initialization.InitializationStatus
import kotlin.concurrent.thread
import kotlinx.coroutines.CompletableDeferred

/** Starts AdMob. Firebase, Crashlytics and Sentry start from their content providers. */
class ShopApplication : Application() {
  val ads = CompletableDeferred<InitializationStatus>()

  override fun onCreate() {
    super.onCreate()
    thread { MobileAds.initialize(this) { ads.complete(it) } }
  }
}
