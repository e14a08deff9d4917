package org.example.studio

import android.app.Application
import android.content.Context
import androidx.lifecycle.ViewModel
import org.koin.android.ext.koin.androidContext
import org.koin.core.context.startKoin
import org.koin.core.module.dsl.singleOf
import org.koin.core.module.dsl.viewModelOf
import org.koin.dsl.module

class Album(val context: Context)

class AlbumModel(val album: Album) : ViewModel()

class StudioApplication : Application() {
  override fun onCreate() {
    super.onCreate()
    startKoin {
      androidContext(this@StudioApplication)
      modules(
          module {
            singleOf(::Album)
            viewModelOf(::AlbumModel)
          }
      )
    }
  }
}
