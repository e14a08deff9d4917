package org.example.clients

import io.ktor.client.HttpClient
import io.ktor.client.call.body
import io.ktor.client.engine.HttpClientEngineFactory
import io.ktor.client.engine.android.Android
import io.ktor.client.engine.cio.CIO
import io.ktor.client.engine.okhttp.OkHttp
import io.ktor.client.plugins.contentnegotiation.ContentNegotiation
import io.ktor.client.request.get
import io.ktor.serialization.kotlinx.json.json

class KtorShelf(engine: HttpClientEngineFactory<*>, private val host: String) : Shelf {
  private val client = HttpClient(engine) { install(ContentNegotiation) { json() } }

  override suspend fun list() =
      client.get("https://$host/books").body<List<Book>>().map { it.entry() }

  override suspend fun title(id: String) = client.get("https://$host/books/$id").body<Book>().title
}

fun ktorOnOkHttp() = KtorShelf(OkHttp, "ktorokhttp.test")

fun ktorOnAndroid() = KtorShelf(Android, "ktorandroid.test")

fun ktorOnCio() = KtorShelf(CIO, "ktorcio.test")
