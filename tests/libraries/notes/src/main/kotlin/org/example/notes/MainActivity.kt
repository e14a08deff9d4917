package org.example.notes

import android.os.Bundle
import androidx.activity.ComponentActivity
import androidx.activity.compose.setContent
import androidx.activity.enableEdgeToEdge
import androidx.compose.foundation.layout.padding
import androidx.compose.material3.MaterialTheme
import androidx.compose.material3.Scaffold
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import androidx.navigation.compose.NavHost
import androidx.navigation.compose.composable
import androidx.navigation.compose.rememberNavController
import androidx.navigation.toRoute
import dagger.hilt.android.AndroidEntryPoint
import javax.inject.Inject
import kotlinx.serialization.Serializable
import net.shelfware.storage.NoteRepository

@Serializable data object Home

@Serializable data object AllNotes

@Serializable data object Cover

@Serializable data class Detail(val id: Int, val title: String)

@AndroidEntryPoint
class MainActivity : ComponentActivity() {
  @Inject lateinit var repository: NoteRepository

  override fun onCreate(state: Bundle?) {
    super.onCreate(state)
    enableEdgeToEdge()
    setContent { MaterialTheme { Scaffold { Screens(Modifier.padding(it)) } } }
  }

  @Composable
  private fun Screens(modifier: Modifier) {
    val navigation = rememberNavController()
    NavHost(navigation, Home, modifier) {
      composable<Home> { HomeScreen(repository, open = { navigation.navigate(it) }) }
      composable<Detail> { DetailScreen(it.toRoute()) }
      composable<AllNotes> { AllNotesScreen() }
      composable<Cover> { CoverScreen() }
    }
  }
}
