package org.example.studio

import android.graphics.BitmapFactory
import androidx.camera.core.CameraSelector
import androidx.camera.core.ImageCapture
import androidx.camera.core.ImageCaptureException
import androidx.camera.core.Preview
import androidx.camera.core.takePicture
import androidx.camera.lifecycle.ProcessCameraProvider
import androidx.camera.lifecycle.awaitInstance
import androidx.camera.view.PreviewView
import androidx.lifecycle.LifecycleOwner
import fixture.expect
import fixture.reach
import java.io.ByteArrayOutputStream

suspend fun takePicture(owner: LifecycleOwner, view: PreviewView) {
  val cameras = ProcessCameraProvider.awaitInstance(view.context)
  val preview = Preview.Builder().build().apply { surfaceProvider = view.surfaceProvider }
  val capture = ImageCapture.Builder().build()
  cameras.unbindAll()
  cameras.bindToLifecycle(owner, CameraSelector.DEFAULT_BACK_CAMERA, preview, capture)

  val jpeg = ByteArrayOutputStream()
  try {
    capture.takePicture(ImageCapture.OutputFileOptions.Builder(jpeg).build())
  } catch (failure: ImageCaptureException) {
    // The user has left, or has asked for the next picture.
    if (failure.imageCaptureError == ImageCapture.ERROR_CAMERA_CLOSED) return
    throw failure
  }
  val picture = BitmapFactory.decodeByteArray(jpeg.toByteArray(), 0, jpeg.size())
  expect(true, picture.width >= 320 && picture.height >= 240)
  reach("CameraX")
}
