package org.example.clients

import com.fasterxml.jackson.annotation.JsonProperty
import com.google.gson.annotations.SerializedName
import com.squareup.moshi.Json
import com.squareup.moshi.JsonClass
import java.time.Instant
import java.time.LocalDate
import kotlinx.serialization.SerialName
import kotlinx.serialization.Serializable
import okhttp3.MediaType.Companion.toMediaType
import retrofit2.Converter
import retrofit2.Retrofit
import retrofit2.converter.gson.GsonConverterFactory
import retrofit2.converter.jackson.JacksonConverterFactory
import retrofit2.converter.kotlinx.serialization.asConverterFactory
import retrofit2.converter.moshi.MoshiConverterFactory
import retrofit2.create
import retrofit2.http.GET
import retrofit2.http.Path
import retrofit2.http.Query

private inline fun <reified T : Any> api(host: String, converter: Converter.Factory): T =
    Retrofit.Builder().baseUrl("https://$host/v1/").addConverterFactory(converter).build().create()

class Envelope<T>(@SerializedName("code") val code: Int, @SerializedName("data") val data: T)

enum class Binding {
  @SerializedName("hard") HARD,
  @SerializedName("soft") SOFT,
}

class GsonBook(
    @SerializedName("id") val id: Long,
    @SerializedName("title") val title: String,
    @SerializedName("binding") val binding: Binding?,
    @SerializedName("sequels") val sequels: List<GsonBook>,
    @SerializedName("prices") val prices: Map<String, Double>,
)

interface GsonApi {
  @GET("books") suspend fun list(@Query("currency") currency: String): Envelope<List<GsonBook>>

  @GET("books/{id}") suspend fun book(@Path("id") id: String): Envelope<GsonBook>
}

class GsonShelf : Shelf {
  private val api = api<GsonApi>("gson.test", GsonConverterFactory.create())

  override suspend fun list(): List<Pair<String, String>> {
    val answer = api.list("chf")
    check(answer.code == 0)
    return answer.data.map {
      check(it.binding != null && it.sequels.isNotEmpty() && "chf" in it.prices)
      "${it.id}" to it.title
    }
  }

  override suspend fun title(id: String) = api.book(id).data.title
}

@JsonClass(generateAdapter = true) class MoshiAuthor(val name: String, val alive: Boolean)

@JsonClass(generateAdapter = true)
class MoshiBook(
    val id: Int,
    val title: String,
    @Json(name = "written_by") val author: MoshiAuthor,
    val tags: List<String>,
    val published: String,
)

interface MoshiApi {
  @GET("books") suspend fun list(): List<MoshiBook>

  @GET("books/{id}") suspend fun book(@Path("id") id: String): MoshiBook
}

class MoshiShelf : Shelf {
  private val api = api<MoshiApi>("moshi.test", MoshiConverterFactory.create())

  override suspend fun list() =
      api.list().map {
        check(
            it.tags.isNotEmpty() && it.author.name != "" && LocalDate.parse(it.published).year > 0
        )
        "${it.id}" to it.title
      }

  override suspend fun title(id: String) = api.book(id).title
}

class JacksonBook {
  var id = 0
  var title = ""
  @JsonProperty("page_counts") var pages = listOf<Int>()
}

interface JacksonApi {
  @GET("books") suspend fun list(): List<JacksonBook>

  @GET("books/{id}") suspend fun book(@Path("id") id: String): JacksonBook
}

class ShelfOfJackson : Shelf {
  private val api = api<JacksonApi>("jackson.test", JacksonConverterFactory.create())

  override suspend fun list() =
      api.list().filter { it.pages.sum() > 0 }.map { "${it.id}" to it.title }

  override suspend fun title(id: String) = api.book(id).title
}

@Serializable
sealed interface Cover {
  @Serializable @SerialName("cloth") class Cloth(val colour: String) : Cover

  @Serializable @SerialName("paper") class Paper(val grams: Int) : Cover
}

@Serializable
enum class Genre {
  @SerialName("crime") CRIME,
  @SerialName("verse") VERSE,
}

@Serializable
class Book(
    val id: String,
    val title: String,
    val genre: Genre,
    val cover: Cover,
    @SerialName("updated_at") val updated: String,
    val prequel: Book? = null,
)

@Serializable class Page<T>(val results: List<T>, val next: String?)

fun Book.entry(): Pair<String, String> {
  check(Instant.parse(updated).epochSecond > 0)
  return id to title
}

interface KotlinxApi {
  @GET("books") suspend fun list(@Query("page") page: Int): Page<Book>

  @GET("books/{id}") suspend fun book(@Path("id") id: String): Book
}

class KotlinxShelf : Shelf {
  private val json = kotlinx.serialization.json.Json
  private val api =
      api<KotlinxApi>("kotlinx.test", json.asConverterFactory("application/json".toMediaType()))

  override suspend fun list(): List<Pair<String, String>> {
    val books = mutableListOf<Book>()
    var number = 0
    do {
      val page = api.list(++number)
      books += page.results
    } while (page.next != null)
    check(number > 1 && books.distinctBy { it.id }.size == books.size)
    return books.map { it.entry() }
  }

  override suspend fun title(id: String) = api.book(id).title
}
