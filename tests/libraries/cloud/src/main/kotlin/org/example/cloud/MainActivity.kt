package org.example.cloud

import android.Manifest.permission.ACCESS_FINE_LOCATION
import android.app.Activity
import android.content.pm.PackageManager.PERMISSION_GRANTED
import android.os.Bundle
import android.util.Log
import androidx.credentials.CredentialManager
import androidx.credentials.GetCredentialRequest
import com.google.android.gms.location.LocationServices
import com.google.android.gms.location.LocationSettingsRequest
import com.google.android.gms.location.Priority
import com.google.android.libraries.identity.googleid.GetGoogleIdOption
import com.google.android.libraries.identity.googleid.GoogleIdTokenCredential
import com.google.firebase.auth.FirebaseAuth
import com.google.firebase.auth.GoogleAuthProvider
import com.google.firebase.database.FirebaseDatabase
import com.google.firebase.firestore.FirebaseFirestore
import com.google.firebase.firestore.Source
import com.google.firebase.remoteconfig.FirebaseRemoteConfig
import fixture.Buttons
import fixture.reach
import kotlinx.coroutines.MainScope
import kotlinx.coroutines.launch
import kotlinx.coroutines.tasks.await

/** Each planted bug lies behind one of Google's services. */
class MainActivity : Activity() {
  override fun onCreate(state: Bundle?) {
    super.onCreate(state)
    setContentView(
        Buttons(this).apply {
          fun service(name: String, works: suspend () -> Boolean, bug: () -> Unit) =
              button(name) {
                MainScope().launch {
                  val result = runCatching { works() }
                  Log.i("Cloud", "$name: $result", result.exceptionOrNull())
                  if (result.getOrDefault(false)) bug()
                }
              }
          service("Auth", ::signsUp) { reach("Auth") }
          service("Google sign-in", ::signsInWithGoogle) { reach("Google sign-in") }
          service("Remote Config", ::fetchesConfig) { reach("Remote Config") }
          service("Database", ::readsBackFromDatabase) { reach("Database") }
          service("Firestore", ::readsBackFromFirestore) { reach("Firestore") }
          service("Location", ::findsPlace) { reach("Location") }
        }
    )
  }

  private suspend fun signsUp(): Boolean {
    val auth = FirebaseAuth.getInstance()
    val made = auth.createUserWithEmailAndPassword("ada@example.org", "secret-1").await().user!!.uid
    auth.signOut()
    val user = auth.signInWithEmailAndPassword("ada@example.org", "secret-1").await().user!!
    return user.uid == made &&
        user.email == "ada@example.org" &&
        user.getIdToken(true).await().claims["user_id"] == made
  }

  private suspend fun signsInWithGoogle(): Boolean {
    val option = GetGoogleIdOption.Builder().setServerClientId("client").build()
    val answer =
        CredentialManager.create(this).getCredential(this, GetCredentialRequest(listOf(option)))
    val token = GoogleIdTokenCredential.createFrom(answer.credential.data).idToken
    val credential = GoogleAuthProvider.getCredential(token, null)
    return FirebaseAuth.getInstance().signInWithCredential(credential).await().user?.email != null
  }

  private suspend fun fetchesConfig(): Boolean {
    val config = FirebaseRemoteConfig.getInstance()
    config.fetchAndActivate().await()
    return config.info.lastFetchStatus == FirebaseRemoteConfig.LAST_FETCH_STATUS_SUCCESS
  }

  private suspend fun readsBackFromDatabase(): Boolean {
    val notes = FirebaseDatabase.getInstance().getReference("notes")
    notes.child("first").setValue(mapOf("text" to "milk")).await()
    return notes.get().await().child("first/text").value == "milk"
  }

  private suspend fun readsBackFromFirestore(): Boolean {
    val notes = FirebaseFirestore.getInstance().collection("notes")
    notes.document("first").set(mapOf("text" to "milk")).await()
    return notes.get(Source.SERVER).await().single().getString("text") == "milk"
  }

  private suspend fun findsPlace(): Boolean {
    if (checkSelfPermission(ACCESS_FINE_LOCATION) != PERMISSION_GRANTED) {
      requestPermissions(arrayOf(ACCESS_FINE_LOCATION), 1)
      return false
    }
    val client = LocationServices.getFusedLocationProviderClient(this)
    val place = client.getCurrentLocation(Priority.PRIORITY_HIGH_ACCURACY, null).await()
    val settings = LocationSettingsRequest.Builder().build()
    LocationServices.getSettingsClient(this).checkLocationSettings(settings).await()
    return place.latitude == client.lastLocation.await().latitude
  }
}
