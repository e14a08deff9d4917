package org.example.notes

import androidx.compose.foundation.layout.Arrangement
import androidx.compose.foundation.layout.ExperimentalLayoutApi
import androidx.compose.foundation.layout.FlowRow
import androidx.compose.foundation.layout.padding
import androidx.compose.material3.Button
import androidx.compose.material3.ExperimentalMaterial3Api
import androidx.compose.material3.ModalBottomSheet
import androidx.compose.material3.SheetValue
import androidx.compose.material3.Text
import androidx.compose.material3.rememberModalBottomSheetState
import androidx.compose.runtime.Composable
import androidx.compose.runtime.LaunchedEffect
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableIntStateOf
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.saveable.rememberSaveable
import androidx.compose.runtime.setValue
import androidx.compose.runtime.snapshotFlow
import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.dp
import androidx.hilt.navigation.compose.hiltViewModel
import fixture.expect
import fixture.reach
import kotlinx.coroutines.flow.first
import net.shelfware.storage.NoteRepository

@OptIn(ExperimentalLayoutApi::class)
@Composable
fun HomeScreen(
    repository: NoteRepository,
    open: (route: Any) -> Unit,
    model: HomeModel = hiltViewModel(),
) {
  var showsSheet by rememberSaveable { mutableStateOf(false) }
  FlowRow(Modifier.padding(8.dp), Arrangement.spacedBy(8.dp)) {
    Action("Compose") { showsSheet = true }
    Action("Navigation") { open(SAMPLE_DETAIL) }
    Action("Paging") { open(AllNotes) }
    Action("Coil") { open(Cover) }
    Action("Hilt") { model.compareWith(repository) }
    Action("Room") { model.reviseNote() }
    Action("DataStore") { model.countVisit() }
    Action("WorkManager") { model.countNotes() }
    Action("Coroutines") { model.addSquares() }
    Action("OkHttp") { model.callAbsentServer() }
    Action("Retrofit") { model.fetchAuthor() }
    Action("Default method") { model.fetchOwner() }
    Action("Serialization") { model.exportBlocks() }
  }
  if (showsSheet) Sheet(onDismiss = { showsSheet = false })
}

@Composable
private fun Action(label: String, onClick: () -> Unit) {
  Button(onClick) { Text(label) }
}

@OptIn(ExperimentalMaterial3Api::class)
@Composable
private fun Sheet(onDismiss: () -> Unit) {
  val state = rememberModalBottomSheetState(skipPartiallyExpanded = true)
  var lines by remember { mutableIntStateOf(0) }
  ModalBottomSheet(onDismiss, sheetState = state) {
    Text("A sheet\nof two lines", Modifier.padding(24.dp), onTextLayout = { lines = it.lineCount })
  }
  LaunchedEffect(state) {
    snapshotFlow { state.currentValue == SheetValue.Expanded && lines > 0 }.first { it }
    expect(2, lines)
    reach("Compose")
  }
}
