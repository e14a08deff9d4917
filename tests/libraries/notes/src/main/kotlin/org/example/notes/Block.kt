package org.example.notes

import kotlinx.serialization.SerialName
import kotlinx.serialization.Serializable

@Serializable
sealed interface Block {
  @Serializable @SerialName("text") data class Text(val words: String) : Block

  @Serializable @SerialName("task") data class Task(val done: Boolean = false) : Block
}
