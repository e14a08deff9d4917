package org.example.notes

import android.graphics.Color
import android.graphics.drawable.BitmapDrawable
import androidx.compose.foundation.layout.size
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.dp
import coil.compose.AsyncImage
import fixture.centreColour
import fixture.expect
import fixture.reach

@Composable
fun CoverScreen() {
  AsyncImage(
      model = "${SERVER}cover.png",
      contentDescription = "Cover",
      modifier = Modifier.size(96.dp),
      onError = { throw it.result.throwable },
      onSuccess = {
        expect(Color.BLUE, (it.result.drawable as BitmapDrawable).bitmap.centreColour())
        reach("Coil")
      },
  )
}
