package fixture.coroutines

import android.app.Activity
import android.os.Bundle
import android.os.Looper
import fixture.Bug
import fixture.Column
import fixture.Expect
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.MainScope
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.cancel
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.flowOn
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.launch

/** The bug follows work that moves between three dispatchers and waits on each. */
class MainActivity : Activity() {
  private val scope = MainScope()

  override fun onCreate(state: Bundle?) {
    super.onCreate(state)
    Column(this).button("Load") { scope.launch { load() } }
  }

  override fun onDestroy() {
    scope.cancel()
    super.onDestroy()
  }

  private suspend fun load() {
    delay(100)
    val squares = square(readPages())
    Expect.that(squares == listOf(1, 4, 9), "coroutines give their results in order")
    Expect.that(Looper.getMainLooper().isCurrentThread, "the main scope resumes on the main thread")
    Bug.reach("coroutines")
  }

  private suspend fun readPages(): List<Int> =
      flow {
            for (page in 1..3) {
              delay(100)
              emit(page)
            }
          }
          .flowOn(Dispatchers.IO)
          .toList()

  private suspend fun square(numbers: List<Int>): List<Int> = coroutineScope {
    numbers.map { async(Dispatchers.Default) { it * it } }.awaitAll()
  }
}
