package org.example.clients

import android.app.Activity
import android.os.Bundle
import android.util.Log
import fixture.Buttons
import fixture.reach
import java.net.URL
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.launch

/** One client and parser, with a server of its own. */
interface Shelf {
  /** The ids and the titles. It throws unless all that it reads makes sense. */
  suspend fun list(): List<Pair<String, String>>

  suspend fun title(id: String): String
}

/** Each planted bug needs a list that makes sense, a page that agrees with it, and then a fault. */
class MainActivity : Activity() {
  override fun onCreate(state: Bundle?) {
    super.onCreate(state)
    setContentView(
        Buttons(this).apply {
          fun shelf(name: String, make: () -> Shelf, bug: () -> Unit) {
            val shelf = lazy(make)
            button(name) {
              CoroutineScope(Dispatchers.IO).launch { if (failsAtTheEnd(shelf.value, name)) bug() }
            }
          }
          shelf("Gson", ::GsonShelf) { reach("Gson") }
          shelf("Moshi", ::MoshiShelf) { reach("Moshi") }
          shelf("Jackson", ::ShelfOfJackson) { reach("Jackson") }
          shelf("kotlinx", ::KotlinxShelf) { reach("kotlinx") }
          shelf("Ktor OkHttp", ::ktorOnOkHttp) { reach("Ktor OkHttp") }
          shelf("Ktor Android", ::ktorOnAndroid) { reach("Ktor Android") }
          shelf("Ktor CIO", ::ktorOnCio) { reach("Ktor CIO") }
          shelf("Volley", { VolleyShelf(applicationContext) }) { reach("Volley") }
          shelf("Gson tree", ::GsonTreeShelf) { reach("Gson tree") }
          shelf("kotlinx tree", ::KotlinxTreeShelf) { reach("kotlinx tree") }
          shelf("pinned", ::pinnedShelf) { reach("pinned") }
          shelf("HTTP/2", ::http2Shelf) { reach("HTTP/2") }
          shelf("WebSocket", ::SocketShelf) { reach("WebSocket") }
        }
    )
  }

  private suspend fun failsAtTheEnd(shelf: Shelf, name: String): Boolean {
    val sense = runCatching {
      val books = shelf.list()
      check(books.toMap().size >= 2 && shelf.title(books[1].first) == books[1].second)
      books
    }
    Log.i("Shelf", "$name: $sense")
    val host = name.lowercase().filter(Char::isLetterOrDigit)
    val visit = URL("https://$host.test/visit").openConnection().apply { doOutput = true }
    return sense.isSuccess && runCatching { visit.getInputStream().close() }.isFailure
  }
}
