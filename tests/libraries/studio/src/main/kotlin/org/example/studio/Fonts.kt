package org.example.studio

import android.graphics.Typeface
import android.widget.TextView
import androidx.core.content.res.ResourcesCompat
import fixture.expect
import fixture.reach

/** Asks Play services for a font. A phone may or may not give it, but it always answers. */
fun downloadFont(view: TextView) {
  val callback =
      object : ResourcesCompat.FontCallback() {
        override fun onFontRetrieved(typeface: Typeface) = write(view, typeface)

        override fun onFontRetrievalFailed(reason: Int) = write(view, Typeface.SERIF)
      }
  ResourcesCompat.getFont(view.context, R.font.downloadable, callback, null)
}

private fun write(view: TextView, typeface: Typeface) {
  view.typeface = typeface
  view.text = "Aa"
  expect(true, view.paint.measureText("W") > view.paint.measureText("i"))
  reach("downloadable fonts")
}
