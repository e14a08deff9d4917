package net.shelfware.storage

import androidx.paging.PagingSource
import androidx.room.Dao
import androidx.room.Database
import androidx.room.Entity
import androidx.room.PrimaryKey
import androidx.room.Query
import androidx.room.RoomDatabase
import androidx.room.Upsert
import kotlinx.coroutines.flow.Flow

@Entity data class Note(@PrimaryKey val id: Int, val title: String, val revision: Int = 0)

@Dao
interface NoteDao {
  @Upsert suspend fun put(notes: List<Note>)

  @Query("SELECT COUNT(*) FROM Note") suspend fun count(): Int

  @Query("SELECT * FROM Note WHERE id = :id") suspend fun get(id: Int): Note

  @Query("SELECT * FROM Note WHERE id = :id") fun watch(id: Int): Flow<Note?>

  @Query("SELECT * FROM Note ORDER BY id") fun pages(): PagingSource<Int, Note>
}

@Database(entities = [Note::class], version = 1, exportSchema = false)
abstract class NoteDatabase : RoomDatabase() {
  abstract fun notes(): NoteDao
}
