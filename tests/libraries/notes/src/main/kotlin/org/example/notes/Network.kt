package org.example.notes

import android.graphics.Color
import androidx.annotation.Keep
import dagger.Module
import dagger.Provides
import dagger.hilt.InstallIn
import dagger.hilt.components.SingletonComponent
import fixture.squarePng
import javax.inject.Singleton
import kotlinx.serialization.Serializable
import kotlinx.serialization.json.Json
import okhttp3.Interceptor
import okhttp3.MediaType.Companion.toMediaType
import okhttp3.OkHttpClient
import okhttp3.Protocol
import okhttp3.Response
import okhttp3.ResponseBody.Companion.toResponseBody
import retrofit2.Call
import retrofit2.Retrofit
import retrofit2.converter.kotlinx.serialization.asConverterFactory
import retrofit2.create
import retrofit2.http.GET
import retrofit2.http.Path

const val SERVER = "https://notes.invalid/"
private val JSON = "application/json".toMediaType()

@Serializable data class Author(val id: Int, val name: String)

interface AuthorService {
  @GET("authors/{id}") suspend fun author(@Path("id") id: Int): Author

  @GET("authors/{id}") fun authorCall(@Path("id") id: Int): Call<Author>

  /** R8 would inline it, and the call would then not go through Retrofit's proxy. */
  @Keep fun ownerCall(): Call<Author> = authorCall(1)
}

/** Answers for the authors and the cover. Any other request goes on to the network. */
private fun answer(chain: Interceptor.Chain): Response {
  val request = chain.request()
  val path = request.url.pathSegments
  val body =
      when (path.first()) {
        "authors" -> """{"id": ${path.last()}, "name": "Zoë"}""".toResponseBody(JSON)
        "cover.png" -> squarePng(64, Color.BLUE).toResponseBody("image/png".toMediaType())
        else -> return chain.proceed(request)
      }
  return Response.Builder()
      .request(request)
      .protocol(Protocol.HTTP_1_1)
      .code(200)
      .message("OK")
      .body(body)
      .build()
}

@Module
@InstallIn(SingletonComponent::class)
object NetworkModule {
  @Provides
  @Singleton
  fun client(): OkHttpClient = OkHttpClient.Builder().addInterceptor(::answer).build()

  @Provides
  @Singleton
  fun authors(client: OkHttpClient): AuthorService =
      Retrofit.Builder()
          .baseUrl(SERVER)
          .client(client)
          .addConverterFactory(Json.asConverterFactory(JSON))
          .build()
          .create()
}
