package fixture.media;

import android.app.Activity;
import android.os.Bundle;
import fixture.Checks;

/** Surfaces and sound, without the permission to record. */
public final class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Surfaces surfaces = new Surfaces(this);
    Sound sound = new Sound(this);
    Checks.runThenReach(
        "media",
        surfaces::surfaceView,
        surfaces::textureView,
        surfaces::videoView,
        () -> Codecs.metrics(this),
        Codecs::audio,
        Codecs::video,
        sound::descriptorOfAnAsset,
        sound::playing,
        sound::wrongStates,
        sound::badSources,
        sound::recording,
        sound::track,
        sound::pool,
        sound::metadata,
        sound::equalizer,
        sound::session,
        sound::ringtone,
        sound::speech);
  }
}
