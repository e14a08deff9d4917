package org.example.studio

import androidx.annotation.Keep
import com.google.gson.Gson
import com.google.gson.annotations.SerializedName
import com.google.gson.reflect.TypeToken
import com.squareup.moshi.Json
import com.squareup.moshi.JsonClass
import com.squareup.moshi.Moshi
import fixture.expect
import fixture.reach
import java.util.Date

/** It has no constructor without arguments, so Gson makes it with Unsafe. */
@Keep data class Session(@SerializedName("room_name") val room: String, val start: Date)

@JsonClass(generateAdapter = true)
data class Take(@Json(name = "take_number") val number: Int, val tags: List<String> = listOf("raw"))

fun copyWithGson() {
  val sessions = listOf(Session("Blue", Date(1_700_000_000_000)))
  val text = Gson().toJson(sessions)
  expect(true, """"room_name":"Blue"""" in text)
  expect(sessions, Gson().fromJson(text, object : TypeToken<List<Session>>() {}))
  reach("Gson")
}

fun copyWithMoshi() {
  val adapter = Moshi.Builder().build().adapter(Take::class.java)
  val take = adapter.fromJson("""{"take_number": 3}""")
  expect("""{"take_number":3,"tags":["raw"]}""", adapter.toJson(take))
  reach("Moshi")
}
