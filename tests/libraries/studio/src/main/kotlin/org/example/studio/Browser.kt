package org.example.studio

import android.app.Activity
import android.content.Context
import android.content.Intent
import androidx.activity.result.ActivityResult
import androidx.browser.customtabs.CustomTabsClient
import androidx.browser.customtabs.CustomTabsIntent
import androidx.core.net.toUri
import fixture.expect
import fixture.reach

/** Opens a page in a browser that has custom tabs, or else in any browser. */
fun customTab(context: Context): Intent {
  val tab = CustomTabsIntent.Builder().setShowTitle(true).build()
  return tab.intent
      .setData(SERVER.toUri())
      .setPackage(CustomTabsClient.getPackageName(context, null))
}

fun onTabClosed(result: ActivityResult) {
  expect(Activity.RESULT_CANCELED, result.resultCode)
  reach("Custom Tabs")
}
