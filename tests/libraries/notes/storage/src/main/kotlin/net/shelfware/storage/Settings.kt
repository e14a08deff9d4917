package net.shelfware.storage

import android.content.Context
import androidx.datastore.preferences.core.Preferences
import androidx.datastore.preferences.core.edit
import androidx.datastore.preferences.preferencesDataStore
import androidx.datastore.preferences.preferencesDataStoreFile
import dagger.hilt.android.qualifiers.ApplicationContext
import javax.inject.Inject

private const val NAME = "settings"
private val Context.settings by preferencesDataStore(NAME)

class Settings @Inject constructor(@ApplicationContext context: Context) {
  val store = context.settings
  val file = context.preferencesDataStoreFile(NAME)

  /** Stores what [change] makes of a value, and returns that. */
  suspend inline fun <T> update(key: Preferences.Key<T>, crossinline change: (T?) -> T): T {
    val stored = store.edit { it[key] = change(it[key]) }
    return checkNotNull(stored[key])
  }
}
