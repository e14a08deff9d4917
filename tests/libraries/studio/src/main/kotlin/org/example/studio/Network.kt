package org.example.studio

import fixture.expect
import fixture.expectFailure
import fixture.reach
import io.ktor.client.HttpClient
import io.ktor.client.call.body
import io.ktor.client.engine.android.Android
import io.ktor.client.engine.mock.MockEngine
import io.ktor.client.engine.mock.respond
import io.ktor.client.plugins.contentnegotiation.ContentNegotiation
import io.ktor.client.request.get
import io.ktor.client.request.parameter
import io.ktor.http.HttpHeaders
import io.ktor.http.headersOf
import io.ktor.serialization.kotlinx.json.json
import java.net.UnknownHostException
import kotlinx.serialization.Serializable

const val SERVER = "https://studio.invalid"

@Serializable data class Track(val title: String)

suspend fun fetchTrack() {
  val server = MockEngine { request ->
    respond(
        """{"title": "${request.url.parameters["title"]}"}""",
        headers = headersOf(HttpHeaders.ContentType, "application/json"),
    )
  }
  HttpClient(server) { install(ContentNegotiation) { json() } }
      .use { expect(Track("Für dich"), it.get(SERVER) { parameter("title", "Für dich") }.body()) }
  reach("Ktor")
}

suspend fun callAbsentServer() {
  HttpClient(Android).use { expectFailure<UnknownHostException> { it.get(SERVER) } }
  reach("Ktor on HttpURLConnection")
}
