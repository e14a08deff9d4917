package org.example.shop

import android.content.Context
import android.os.Build
import com.google.firebase.FirebaseApp
import com.google.firebase.analytics.FirebaseAnalytics
import com.google.firebase.crashlytics.FirebaseCrashlytics
import com.google.firebase.installations.FirebaseInstallations
import fixture.expect
import fixture.reach
import io.sentry.Sentry
import io.sentry.SentryEvent
import io.sentry.SentryOptions
import java.io.IOException
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.delay
import kotlinx.coroutines.tasks.await
import kotlinx.coroutines.withContext

private const val COMPLAINT = "The basket was lost"

suspend fun identifyInstallation(context: Context) {
  expect("example-shop", FirebaseApp.getInstance().options.projectId)
  FirebaseAnalytics.getInstance(context).logEvent(FirebaseAnalytics.Event.VIEW_CART, null)
  // The id is made on the phone, and only later told to the server.
  expect(22, FirebaseInstallations.getInstance().id.await().length)
  reach("Firebase")
}

suspend fun recordInCrashlytics(context: Context) {
  FirebaseCrashlytics.getInstance().recordException(IOException(COMPLAINT))
  withContext(Dispatchers.IO) { while (!hasStoredComplaint(context)) delay(200) }
  reach("Crashlytics")
}

/** Crashlytics keeps each event in a file until it can be sent, and may move that at any time. */
private fun hasStoredComplaint(context: Context) =
    context.filesDir.walk().any { file ->
      file.name.startsWith("event") && COMPLAINT in runCatching(file::readText).getOrDefault("")
    }

fun captureInSentry() {
  var sent: SentryEvent? = null
  Sentry.getCurrentScopes().options.beforeSend =
      SentryOptions.BeforeSendCallback { event, _ -> event.also { sent = it } }
  Sentry.captureException(IOException("The till is shut"))
  expect("The till is shut", sent?.exceptions?.single()?.value)
  expect("org.example.shop", sent?.contexts?.app?.appIdentifier)
  expect(Build.MODEL, sent?.contexts?.device?.model)
  reach("Sentry")
}
