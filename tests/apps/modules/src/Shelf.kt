package org.shelf.storage

class Shelf(val titles: List<String>) {
  inline fun visit(block: (String) -> Unit) {
    for (each in titles) {
      block(each)
      if (each.isEmpty()) {
        error("never")
      }
    }
  }

  @Suppress("NOTHING_TO_INLINE")
  inline fun share(parts: Int): Int {
    val size = titles.size
    return size / parts
  }
}

/** Named as Room names what it generates. */
class Shelf_Impl {
  fun titles() = listOf("Emma", "Ulysses")
}
