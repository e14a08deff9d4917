package org.example.notes

import android.content.Context
import androidx.hilt.work.HiltWorker
import androidx.work.CoroutineWorker
import androidx.work.WorkerParameters
import androidx.work.workDataOf
import dagger.assisted.Assisted
import dagger.assisted.AssistedInject
import net.shelfware.storage.NoteRepository

/** Adds the number of notes to the total that it is given. */
@HiltWorker
class CountWorker
@AssistedInject
constructor(
    @Assisted context: Context,
    @Assisted parameters: WorkerParameters,
    private val repository: NoteRepository,
) : CoroutineWorker(context, parameters) {
  override suspend fun doWork(): Result {
    repository.addSamples()
    return Result.success(workDataOf(TOTAL to inputData.getInt(TOTAL, 0) + repository.count()))
  }

  companion object {
    const val TOTAL = "total"
  }
}
