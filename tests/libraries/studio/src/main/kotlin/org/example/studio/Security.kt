package org.example.studio

import android.content.Context
import androidx.biometric.BiometricManager
import androidx.biometric.BiometricManager.Authenticators.BIOMETRIC_WEAK
import androidx.biometric.BiometricPrompt
import androidx.fragment.app.Fragment
import com.google.crypto.tink.Aead
import com.google.crypto.tink.KeyTemplates
import com.google.crypto.tink.RegistryConfiguration
import com.google.crypto.tink.aead.AeadConfig
import com.google.crypto.tink.integration.android.AndroidKeysetManager
import fixture.expect
import fixture.expectFailure
import fixture.reach
import java.security.GeneralSecurityException

/** The prompt's error for each reason that a phone with no screen lock may give beforehand. */
private val PROMPT_ERRORS =
    mapOf(
        BiometricManager.BIOMETRIC_ERROR_NO_HARDWARE to BiometricPrompt.ERROR_HW_NOT_PRESENT,
        BiometricManager.BIOMETRIC_ERROR_NONE_ENROLLED to BiometricPrompt.ERROR_NO_BIOMETRICS,
    )

fun authenticate(fragment: Fragment) {
  val reason = BiometricManager.from(fragment.requireContext()).canAuthenticate(BIOMETRIC_WEAK)
  val callback =
      object : BiometricPrompt.AuthenticationCallback() {
        override fun onAuthenticationError(error: Int, text: CharSequence) {
          // The user has left.
          if (error == BiometricPrompt.ERROR_CANCELED) return
          expect(PROMPT_ERRORS[reason], error)
          reach("Biometric")
        }
      }
  val prompt = BiometricPrompt.PromptInfo.Builder().setTitle("Unlock").setNegativeButtonText("No")
  BiometricPrompt(fragment, callback).authenticate(prompt.build())
}

fun encrypt(context: Context) {
  AeadConfig.register()
  val secret = storedCipher(context).encrypt("lyrics".toByteArray(), "mine".toByteArray())
  val cipher = storedCipher(context)
  expect("lyrics", cipher.decrypt(secret, "mine".toByteArray()).decodeToString())
  expectFailure<GeneralSecurityException> { cipher.decrypt(secret, "yours".toByteArray()) }
  reach("Tink")
}

/** Its keys are in the preferences, encrypted by a key of Android's key store. */
private fun storedCipher(context: Context): Aead {
  val keys =
      AndroidKeysetManager.Builder()
          .withSharedPref(context, "keys", "secrets")
          .withKeyTemplate(KeyTemplates.get("AES256_GCM"))
          .withMasterKeyUri("android-keystore://master")
          .build()
  expect(true, keys.isUsingKeystore)
  return keys.keysetHandle.getPrimitive(RegistryConfiguration.get(), Aead::class.java)
}
