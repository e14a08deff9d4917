package capuchin.runtime.shadows.media;

import android.os.Handler;
import android.os.IBinder;
import android.speech.tts.TextToSpeech;
import capuchin.hidden.Reflect;
import capuchin.runtime.media.SpeechEngine;
import java.util.Locale;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Connects to a {@link SpeechEngine}, a moment after it is made, as to another app's service. */
@Implements(TextToSpeech.class)
public final class ShadowTextToSpeech {
  private static final long BIND_MILLIS = 50;

  @RealObject private TextToSpeech speech;
  private final Runnable connect = this::connect;
  private SpeechEngine engine;

  @Implementation
  public int initTts() {
    Handler.getMain().postDelayed(connect, BIND_MILLIS);
    return TextToSpeech.SUCCESS;
  }

  @Implementation
  public Object runAction(
      @ClassName("android.speech.tts.TextToSpeech$Action") Object action,
      Object failure,
      String method,
      boolean reconnect,
      boolean onlyConnected) {
    return engine == null ? failure : Reflect.call(action, "run", engine);
  }

  @Implementation
  public static IBinder getCallerIdentity() {
    return null;
  }

  @Implementation
  public void shutdown() {
    Handler.getMain().removeCallbacks(connect);
    if (engine != null) {
      engine.stop(null);
      engine = null;
    }
  }

  private void connect() {
    engine = new SpeechEngine(() -> Reflect.get(speech, "mUtteranceProgressListener"));
    speech.setLanguage(Locale.US);
    Reflect.call(speech, "dispatchOnInit", TextToSpeech.SUCCESS);
  }
}
