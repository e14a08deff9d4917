package org.example.studio

import android.animation.Animator
import android.animation.AnimatorListenerAdapter
import android.graphics.Color
import android.graphics.drawable.BitmapDrawable
import android.graphics.drawable.Drawable
import android.widget.ImageView
import androidx.core.view.drawToBitmap
import com.airbnb.lottie.LottieAnimationView
import com.bumptech.glide.Glide
import com.bumptech.glide.request.target.DrawableImageViewTarget
import com.bumptech.glide.request.transition.Transition
import fixture.centreColour
import fixture.expect
import fixture.reach
import fixture.squarePng
import java.io.File
import kotlinx.coroutines.CompletableDeferred

suspend fun showPicture(view: ImageView) {
  val file = File(view.context.cacheDir, "square.png")
  if (!file.exists()) file.writeBytes(squarePng(256, Color.RED))
  val shown = CompletableDeferred<Drawable>()
  val target =
      object : DrawableImageViewTarget(view) {
        override fun onResourceReady(picture: Drawable, transition: Transition<in Drawable>?) {
          super.onResourceReady(picture, transition)
          shown.complete(picture)
        }

        override fun onLoadFailed(placeholder: Drawable?) {
          shown.completeExceptionally(AssertionError("unlike Android: Glide has failed"))
        }
      }
  Glide.with(view).load(file).circleCrop().into(target)
  val circle = (shown.await() as BitmapDrawable).bitmap
  expect(view.width, circle.width)
  expect(Color.RED, circle.centreColour())
  expect(Color.TRANSPARENT, circle.getPixel(0, 0))
  reach("Glide")
}

fun playAnimation(view: LottieAnimationView) {
  view.removeAllAnimatorListeners()
  view.addAnimatorListener(
      object : AnimatorListenerAdapter() {
        override fun onAnimationEnd(animator: Animator) {
          // An animation also ends when its view goes away.
          if (view.progress < 0.99f) return
          expect(Color.GREEN, view.drawToBitmap().centreColour())
          reach("Lottie")
        }
      }
  )
  view.setAnimation(R.raw.square)
  view.playAnimation()
}
