package fixture.media;

import android.app.Activity;
import android.graphics.Canvas;
import android.graphics.Color;
import android.opengl.GLSurfaceView;
import android.os.SystemClock;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import android.view.TextureView;
import android.view.View;
import android.widget.LinearLayout;
import android.widget.VideoView;
import fixture.Checks;
import fixture.Expect;
import java.lang.reflect.Proxy;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

final class Surfaces implements SurfaceHolder.Callback {
  private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
  private final Activity activity;
  private final SurfaceView surface;
  private final TextureView texture;
  private final VideoView video;

  Surfaces(Activity activity) {
    this.activity = activity;
    surface = new SurfaceView(activity);
    surface.getHolder().addCallback(this);
    texture = new TextureView(activity);
    video = new VideoView(activity);
    GLSurfaceView gl = new GLSurfaceView(activity);
    gl.setRenderer(
        (GLSurfaceView.Renderer)
            Proxy.newProxyInstance(
                activity.getClassLoader(),
                new Class<?>[] {GLSurfaceView.Renderer.class},
                (self, method, arguments) -> null));
    gl.onPause();
    gl.onResume();
    LinearLayout column = new LinearLayout(activity);
    column.setOrientation(LinearLayout.VERTICAL);
    for (View view : new View[] {surface, texture, video, gl}) {
      column.addView(view, 300, 200);
    }
    activity.setContentView(column);
  }

  void surfaceView() throws InterruptedException {
    expect("created");
    expect("300x200");
    SurfaceHolder holder = surface.getHolder();
    long start = SystemClock.uptimeMillis();
    for (int frame = 0; frame < 60; frame++) {
      Canvas canvas = holder.lockCanvas();
      Expect.that(canvas.getWidth() == 300, "a canvas has the surface's size");
      canvas.drawColor(Color.GREEN);
      holder.unlockCanvasAndPost(canvas);
    }
    Expect.that(Math.abs(SystemClock.uptimeMillis() - start - 1000) < 100, "60 frames a second");
    activity.runOnUiThread(() -> surface.setVisibility(View.GONE));
    expect("destroyed");
    Expect.that(holder.lockCanvas() == null, "a destroyed surface gives no canvas");
    activity.runOnUiThread(() -> surface.setVisibility(View.VISIBLE));
    expect("created");
  }

  void textureView() {
    SystemClock.sleep(300);
    Expect.that(texture.isAvailable(), "a shown TextureView has a texture");
    Canvas canvas = texture.lockCanvas();
    canvas.drawColor(Color.BLUE);
    texture.unlockCanvasAndPost(canvas);
  }

  void videoView() throws Exception {
    BlockingQueue<Integer> ends = new LinkedBlockingQueue<>();
    String path = Sound.oneSecond(activity);
    activity.runOnUiThread(
        () -> {
          video.setOnCompletionListener(player -> ends.add(player.getCurrentPosition()));
          video.setVideoPath(path);
          video.start();
        });
    Expect.that(Checks.next(ends, "a VideoView plays") == 1000, "it plays to the end");
  }

  @Override
  public void surfaceCreated(SurfaceHolder holder) {
    events.add("created");
  }

  @Override
  public void surfaceChanged(SurfaceHolder holder, int format, int width, int height) {
    events.add(width + "x" + height);
  }

  @Override
  public void surfaceDestroyed(SurfaceHolder holder) {
    events.add("destroyed");
  }

  private void expect(String event) throws InterruptedException {
    Expect.that(Checks.next(events, "surface " + event).equals(event), "next comes " + event);
  }
}
