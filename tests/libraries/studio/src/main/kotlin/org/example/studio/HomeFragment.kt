package org.example.studio

import android.Manifest
import android.os.Bundle
import android.view.LayoutInflater
import android.view.View
import android.view.ViewGroup
import android.widget.ImageView
import android.widget.LinearLayout
import android.widget.TextView
import androidx.activity.result.contract.ActivityResultContracts.RequestPermission
import androidx.activity.result.contract.ActivityResultContracts.StartActivityForResult
import androidx.camera.view.PreviewView
import androidx.core.os.bundleOf
import androidx.fragment.app.Fragment
import androidx.fragment.app.commit
import androidx.fragment.app.replace
import androidx.fragment.app.setFragmentResultListener
import androidx.lifecycle.lifecycleScope
import com.airbnb.lottie.LottieAnimationView
import fixture.Buttons
import fixture.expect
import fixture.reach
import kotlinx.coroutines.launch
import org.koin.android.ext.android.inject
import org.koin.androidx.viewmodel.ext.android.viewModel

class HomeFragment : Fragment() {
  private val album: Album by inject()
  private val model: AlbumModel by viewModel()
  private lateinit var preview: PreviewView

  private val cameraPermission =
      registerForActivityResult(RequestPermission()) { isGranted ->
        if (isGranted) whileShown { takePicture(viewLifecycleOwner, preview) }
      }
  private val browser = registerForActivityResult(StartActivityForResult(), ::onTabClosed)

  override fun onCreate(state: Bundle?) {
    super.onCreate(state)
    setFragmentResultListener(DoubleFragment.NUMBER) { key, result ->
      expect(42, result.getInt(key))
      reach("Fragments")
    }
  }

  override fun onCreateView(inflater: LayoutInflater, parent: ViewGroup?, state: Bundle?): View {
    val context = requireContext()
    val picture = ImageView(context)
    val animation = LottieAnimationView(context)
    val caption = TextView(context)
    preview = PreviewView(context)
    val buttons =
        Buttons(context).apply {
          button("Fragments") { askForDouble() }
          button("Koin") { compareAlbums() }
          button("Ktor") { whileShown { fetchTrack() } }
          button("Ktor offline") { whileShown { callAbsentServer() } }
          button("Gson") { copyWithGson() }
          button("Moshi") { copyWithMoshi() }
          button("Glide") { whileShown { showPicture(picture) } }
          button("Lottie") { playAnimation(animation) }
          button("Font") { downloadFont(caption) }
          button("Media3") { whileShown { playSound(context) } }
          button("CameraX") { cameraPermission.launch(Manifest.permission.CAMERA) }
          button("Biometric") { authenticate(this@HomeFragment) }
          button("Tink") { encrypt(context) }
          button("Custom Tabs") { browser.launch(customTab(context)) }
        }
    return LinearLayout(context).apply {
      orientation = LinearLayout.VERTICAL
      addView(buttons)
      for (view in listOf(caption, picture, animation, preview)) addView(view, 128, 128)
    }
  }

  private fun whileShown(work: suspend () -> Unit) {
    viewLifecycleOwner.lifecycleScope.launch { work() }
  }

  private fun askForDouble() =
      parentFragmentManager.commit {
        setReorderingAllowed(true)
        replace<DoubleFragment>(R.id.page, args = bundleOf(DoubleFragment.NUMBER to 21))
        addToBackStack(null)
      }

  private fun compareAlbums() {
    expect(album, model.album)
    expect(requireContext().applicationContext, album.context)
    reach("Koin")
  }
}
