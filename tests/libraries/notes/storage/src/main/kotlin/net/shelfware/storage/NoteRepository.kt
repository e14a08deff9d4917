package net.shelfware.storage

import androidx.paging.Pager
import androidx.paging.PagingConfig
import androidx.room.withTransaction
import javax.inject.Inject
import javax.inject.Singleton

@Singleton
class NoteRepository @Inject constructor(@PublishedApi internal val database: NoteDatabase) {
  suspend fun addSamples() {
    database.withTransaction {
      if (count() == 0) database.notes().put(List(SAMPLES) { Note(it + 1, "Note ${it + 1}") })
    }
  }

  suspend fun count() = database.notes().count()

  fun watch(id: Int) = database.notes().watch(id)

  fun pages() =
      Pager(PagingConfig(pageSize = 10, enablePlaceholders = false)) { database.notes().pages() }
          .flow

  /** Stores what [change] makes of a note as its next revision, and returns that. */
  suspend inline fun revise(id: Int, crossinline change: (Note) -> Note): Note =
      database.withTransaction {
        val old = database.notes().get(id)
        val new = change(old).copy(revision = old.revision + 1)
        database.notes().put(listOf(new))
        new
      }

  companion object {
    /** More than Paging's first load, which is three pages. */
    const val SAMPLES = 45
  }
}
