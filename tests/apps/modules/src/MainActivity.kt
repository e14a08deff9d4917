package org.shelf.app

import android.app.Activity
import android.os.Bundle
import fixture.Column
import org.shelf.storage.Shelf
import org.shelf.storage.Shelf_Impl
import org.third.Greeter

/** Its code lies in three packages, and much of it is inlined. */
class MainActivity : Activity() {
  private val shelf = Shelf(Shelf_Impl().titles())

  override fun onCreate(state: Bundle?) {
    super.onCreate(state)
    val column = Column(this)
    column.button("Sort") {
      val long = shelf.titles.filter { it.isNotEmpty() }
      val sorted =
          long.sortedBy { //
            it.length
          }
      shelf.visit { title = it + sorted.first() }
      Greeter().greet(this)
    }
    column.button("Share") { title = shelf.share(intent.flags and 0).toString() }
  }
}
