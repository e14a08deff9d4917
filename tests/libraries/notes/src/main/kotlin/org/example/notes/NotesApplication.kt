package org.example.notes

import android.app.Application
import androidx.hilt.work.HiltWorkerFactory
import androidx.work.Configuration
import coil.ImageLoader
import coil.ImageLoaderFactory
import dagger.hilt.android.HiltAndroidApp
import javax.inject.Inject
import javax.inject.Provider
import okhttp3.OkHttpClient

@HiltAndroidApp
class NotesApplication : Application(), Configuration.Provider, ImageLoaderFactory {
  @Inject lateinit var workers: HiltWorkerFactory
  @Inject lateinit var client: Provider<OkHttpClient>

  override val workManagerConfiguration
    get() = Configuration.Builder().setWorkerFactory(workers).build()

  override fun newImageLoader() = ImageLoader.Builder(this).okHttpClient(client::get).build()
}
