package org.example.clients

import android.content.Context
import com.android.volley.toolbox.JsonObjectRequest
import com.android.volley.toolbox.Volley
import com.google.gson.JsonParser
import java.io.IOException
import kotlin.coroutines.resume
import kotlin.coroutines.resumeWithException
import kotlin.coroutines.suspendCoroutine
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.withTimeout
import kotlinx.serialization.json.Json
import kotlinx.serialization.json.jsonArray
import kotlinx.serialization.json.jsonObject
import kotlinx.serialization.json.jsonPrimitive
import okhttp3.CertificatePinner
import okhttp3.OkHttpClient
import okhttp3.Protocol
import okhttp3.Request
import okhttp3.Response
import okhttp3.WebSocket
import okhttp3.WebSocketListener
import org.json.JSONObject

private fun OkHttpClient.text(url: String): String =
    newCall(Request.Builder().url(url).build()).execute().use {
      if (it.isSuccessful) it.body!!.string() else throw IOException(it.message)
    }

open class OrgJsonShelf(private val fetch: suspend (String) -> JSONObject) : Shelf {
  override suspend fun list(): List<Pair<String, String>> {
    val answer = fetch("books")
    check(!answer.has("error") && answer.getString("status") == "fine")
    val books = answer.getJSONArray("books")
    return List(books.length(), books::getJSONObject).map {
      it.getString("id") to it.getString("title")
    }
  }

  override suspend fun title(id: String): String = fetch("books/$id").getString("title")
}

class VolleyShelf(context: Context) : Shelf by volleyShelf(context)

private fun volleyShelf(context: Context): Shelf {
  val queue = Volley.newRequestQueue(context)
  return OrgJsonShelf { path ->
    suspendCoroutine {
      queue.add(JsonObjectRequest("https://volley.test/$path", it::resume, it::resumeWithException))
    }
  }
}

fun pinnedShelf(): Shelf {
  val pinner = CertificatePinner.Builder().add("pinned.test", "sha256/${"A".repeat(43)}=").build()
  val client = OkHttpClient.Builder().certificatePinner(pinner).build()
  return OrgJsonShelf { JSONObject(client.text("https://pinned.test/$it")) }
}

fun http2Shelf(): Shelf {
  val client = OkHttpClient.Builder().protocols(listOf(Protocol.H2_PRIOR_KNOWLEDGE)).build()
  return OrgJsonShelf { JSONObject(client.text("http://http2.test/$it")) }
}

/** The list comes as a message, and the pages by plain requests. */
class SocketShelf : Shelf by socketShelf(OkHttpClient())

private fun socketShelf(client: OkHttpClient) = OrgJsonShelf { path ->
  JSONObject(
      if (path == "books") firstMessage(client) else client.text("https://websocket.test/$path")
  )
}

private suspend fun firstMessage(client: OkHttpClient): String {
  val message = CompletableDeferred<String>()
  val listener =
      object : WebSocketListener() {
        override fun onOpen(webSocket: WebSocket, response: Response) {
          webSocket.send("""{"subscribe": "books"}""")
        }

        override fun onMessage(webSocket: WebSocket, text: String) {
          message.complete(text)
          webSocket.close(1000, null)
        }
      }
  client.newWebSocket(Request.Builder().url("wss://websocket.test/live").build(), listener)
  return withTimeout(5000) { message.await() }
}

class GsonTreeShelf : Shelf {
  private val client = OkHttpClient()

  private fun get(path: String) =
      JsonParser.parseString(client.text("https://gsontree.test/$path")).asJsonObject

  override suspend fun list() =
      get("books").getAsJsonObject("shelf").getAsJsonArray("row").map {
        it.asJsonObject["id"].asString to it.asJsonObject["title"].asString
      }

  override suspend fun title(id: String): String = get("books/$id")["title"].asString
}

class KotlinxTreeShelf : Shelf {
  private val client = OkHttpClient()

  private fun get(path: String) =
      Json.parseToJsonElement(client.text("https://kotlinxtree.test/$path"))

  override suspend fun list() =
      get("books").jsonArray.map {
        val book = it.jsonObject
        book.getValue("id").jsonPrimitive.content to book.getValue("title").jsonPrimitive.content
      }

  override suspend fun title(id: String) =
      get("books/$id").jsonObject.getValue("title").jsonPrimitive.content
}
