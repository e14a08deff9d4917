package org.example.notes

import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.material3.ListItem
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.hilt.navigation.compose.hiltViewModel
import androidx.lifecycle.ViewModel
import androidx.lifecycle.viewModelScope
import androidx.paging.cachedIn
import androidx.paging.compose.collectAsLazyPagingItems
import androidx.paging.compose.itemKey
import dagger.hilt.android.lifecycle.HiltViewModel
import fixture.expect
import fixture.reach
import javax.inject.Inject
import kotlinx.coroutines.flow.onStart
import net.shelfware.storage.NoteRepository

@HiltViewModel
class AllNotesModel @Inject constructor(repository: NoteRepository) : ViewModel() {
  val pages = repository.pages().onStart { repository.addSamples() }.cachedIn(viewModelScope)
}

@Composable
fun AllNotesScreen(model: AllNotesModel = hiltViewModel()) {
  val notes = model.pages.collectAsLazyPagingItems()
  LazyColumn {
    items(notes.itemCount, notes.itemKey { it.id }) { index ->
      ListItem({ Text(notes[index]?.title.orEmpty()) })
    }
  }
  LaunchedEffect(notes.itemCount) {
    if (notes.itemCount == NoteRepository.SAMPLES) {
      expect((1..NoteRepository.SAMPLES).toList(), notes.itemSnapshotList.items.map { it.id })
      reach("Paging")
    } else if (notes.itemCount > 0) {
      // Reading the last item asks for the next page.
      notes[notes.itemCount - 1]
    }
  }
}
