package org.example.studio

import android.content.Context
import androidx.core.net.toUri
import androidx.media3.common.MediaItem
import androidx.media3.common.PlaybackException
import androidx.media3.common.Player
import androidx.media3.exoplayer.ExoPlayer
import fixture.expect
import fixture.reach
import java.io.File
import java.nio.ByteBuffer
import java.nio.ByteOrder
import kotlinx.coroutines.CompletableDeferred

private const val MILLISECONDS = 250
private const val SAMPLE_RATE = 8000

/** Plays a WAV file to its end. Its samples need no codec. */
suspend fun playSound(context: Context) {
  val file = File(context.cacheDir, "silence.wav")
  if (!file.exists()) file.writeBytes(silence())
  val player = ExoPlayer.Builder(context).build()
  try {
    player.setMediaItem(MediaItem.fromUri(file.toUri()))
    player.prepare()
    player.play()
    player.awaitEnd()
    expect(MILLISECONDS.toLong(), player.duration)
  } finally {
    player.release()
  }
  reach("Media3")
}

private suspend fun Player.awaitEnd() {
  val end = CompletableDeferred<Unit>()
  addListener(
      object : Player.Listener {
        override fun onPlaybackStateChanged(state: Int) {
          if (state == Player.STATE_ENDED) end.complete(Unit)
        }

        override fun onPlayerError(error: PlaybackException) {
          end.completeExceptionally(error)
        }
      }
  )
  end.await()
}

/** A WAV file with one channel of 16-bit samples. */
private fun silence(): ByteArray {
  val size = 2 * SAMPLE_RATE * MILLISECONDS / 1000
  val file = ByteBuffer.allocate(44 + size).order(ByteOrder.LITTLE_ENDIAN)
  file.put("RIFF".toByteArray()).putInt(36 + size).put("WAVE".toByteArray())
  file.put("fmt ".toByteArray()).putInt(16).putShort(1).putShort(1)
  file.putInt(SAMPLE_RATE).putInt(2 * SAMPLE_RATE).putShort(2).putShort(16)
  file.put("data".toByteArray()).putInt(size)
  return file.array()
}
