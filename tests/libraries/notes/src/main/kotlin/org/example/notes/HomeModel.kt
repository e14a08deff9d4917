package org.example.notes

import android.app.Application
import androidx.datastore.preferences.core.intPreferencesKey
import androidx.lifecycle.ViewModel
import androidx.lifecycle.viewModelScope
import androidx.work.OneTimeWorkRequestBuilder
import androidx.work.WorkInfo
import androidx.work.WorkManager
import dagger.Lazy
import dagger.hilt.android.lifecycle.HiltViewModel
import fixture.expect
import fixture.expectFailure
import fixture.reach
import java.net.UnknownHostException
import javax.inject.Inject
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.channelFlow
import kotlinx.coroutines.flow.filterNotNull
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.flowOn
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.launch
import kotlinx.coroutines.withContext
import kotlinx.coroutines.withTimeoutOrNull
import kotlinx.serialization.json.Json
import net.shelfware.storage.NoteRepository
import net.shelfware.storage.Settings
import okhttp3.OkHttpClient
import okhttp3.Request
import retrofit2.await

private val VISITS = intPreferencesKey("visits")

@HiltViewModel
class HomeModel
@Inject
constructor(
    private val application: Application,
    private val repository: NoteRepository,
    private val settings: Settings,
    private val client: Lazy<OkHttpClient>,
    private val authors: Lazy<AuthorService>,
) : ViewModel() {
  fun compareWith(repositoryOfActivity: NoteRepository) {
    expect(repositoryOfActivity, repository)
    reach("Hilt")
  }

  fun reviseNote() =
      viewModelScope.launch {
        repository.addSamples()
        val notes = repository.watch(1).filterNotNull()
        val old = notes.first()
        val next = async { notes.first { it.revision > old.revision } }
        delay(50)
        repository.revise(1) { it.copy(title = it.title.uppercase()) }
        expect("NOTE 1", next.await().title)
        reach("Room")
      }

  fun countVisit() =
      viewModelScope.launch {
        val visits = settings.update(VISITS) { (it ?: 0) + 1 }
        settings.store.data.first { (it[VISITS] ?: 0) >= visits }
        expect(true, VISITS.name in withContext(Dispatchers.IO) { settings.file.readText() })
        reach("DataStore")
      }

  fun countNotes() =
      viewModelScope.launch {
        val work = WorkManager.getInstance(application)
        val (first, second) = List(2) { OneTimeWorkRequestBuilder<CountWorker>().build() }
        work.beginWith(first).then(second).enqueue()
        val info = work.getWorkInfoByIdFlow(second.id).filterNotNull().first { it.state.isFinished }
        expect(WorkInfo.State.SUCCEEDED, info.state)
        expect(2 * NoteRepository.SAMPLES, info.outputData.getInt(CountWorker.TOTAL, 0))
        reach("WorkManager")
      }

  fun addSquares() =
      viewModelScope.launch {
        val squares = channelFlow {
          for (number in 1..4) {
            launch {
              delay(20L * number)
              send(number * number)
            }
          }
        }
        expect(30, squares.flowOn(Dispatchers.Default).toList().sum())
        expect(null, withTimeoutOrNull<Unit>(100) { awaitCancellation() })
        reach("coroutines")
      }

  fun callAbsentServer() =
      viewModelScope.launch(Dispatchers.IO) {
        val call = client.get().newCall(Request.Builder().url("${SERVER}status").build())
        expectFailure<UnknownHostException> { call.execute() }
        reach("OkHttp")
      }

  fun fetchAuthor() =
      viewModelScope.launch {
        expect(Author(7, "Zoë"), authors.get().author(7))
        reach("Retrofit")
      }

  fun fetchOwner() =
      viewModelScope.launch {
        expect(Author(1, "Zoë"), authors.get().ownerCall().await())
        reach("Retrofit's default method")
      }

  fun exportBlocks() {
    val blocks = listOf(Block.Text("Milk"), Block.Task())
    val text = Json.encodeToString(blocks)
    expect("""[{"type":"text","words":"Milk"},{"type":"task"}]""", text)
    expect(blocks, Json.decodeFromString<List<Block>>(text))
    reach("kotlinx.serialization")
  }
}
