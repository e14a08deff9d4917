package org.example.notes

import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.lifecycle.Lifecycle
import androidx.lifecycle.compose.LifecycleEventEffect
import fixture.expect
import fixture.reach

/** Its title must be escaped to pass through a route. */
val SAMPLE_DETAIL = Detail(7, "Milk & eggs / 50% ü?")

@Composable
fun DetailScreen(detail: Detail) {
  Text(detail.title)
  // A destination is resumed once its transition has ended.
  LifecycleEventEffect(Lifecycle.Event.ON_RESUME) {
    expect(SAMPLE_DETAIL, detail)
    reach("Navigation")
  }
}
