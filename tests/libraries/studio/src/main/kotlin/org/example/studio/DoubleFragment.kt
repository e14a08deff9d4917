package org.example.studio

import androidx.core.os.bundleOf
import androidx.fragment.app.Fragment
import androidx.fragment.app.setFragmentResult

/** Answers with twice its argument as soon as it shows, and goes back. */
class DoubleFragment : Fragment(android.R.layout.simple_list_item_1) {
  override fun onResume() {
    super.onResume()
    setFragmentResult(NUMBER, bundleOf(NUMBER to 2 * requireArguments().getInt(NUMBER)))
    parentFragmentManager.popBackStack()
  }

  companion object {
    const val NUMBER = "number"
  }
}
