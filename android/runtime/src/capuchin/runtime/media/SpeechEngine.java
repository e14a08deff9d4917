package capuchin.runtime.media;

import android.os.Bundle;
import android.os.Handler;
import android.os.IBinder;
import android.os.ParcelFileDescriptor;
import android.speech.tts.ITextToSpeechService;
import android.speech.tts.TextToSpeech;
import android.speech.tts.UtteranceProgressListener;
import android.speech.tts.Voice;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A silent engine with one voice, US English. Speaking takes about as long as it would. */
public final class SpeechEngine extends ITextToSpeechService.Default {
  private record Utterance(String id, long millis) {}

  private static final long MILLIS_PER_LETTER = 60;
  private static final String VOICE = "en-US-language";

  private final Supplier<UtteranceProgressListener> listener;
  private final Deque<Utterance> queue = new ArrayDeque<>();
  private final Runnable begin = this::begin;
  private final Runnable finish = this::finish;

  /** The supplier may give null. */
  public SpeechEngine(Supplier<UtteranceProgressListener> listener) {
    this.listener = listener;
  }

  @Override
  public int speak(IBinder caller, CharSequence text, int mode, Bundle params, String id) {
    return text == null
        ? TextToSpeech.ERROR
        : playSilence(caller, text.length() * MILLIS_PER_LETTER, mode, id);
  }

  @Override
  public int playSilence(IBinder caller, long millis, int mode, String id) {
    if (mode == TextToSpeech.QUEUE_FLUSH) {
      stop(caller);
    }
    queue.add(new Utterance(id, millis));
    if (queue.size() == 1) {
      Handler.getMain().post(begin);
    }
    return TextToSpeech.SUCCESS;
  }

  @Override
  public int synthesizeToFileDescriptor(
      IBinder caller, CharSequence text, ParcelFileDescriptor file, Bundle params, String id) {
    Limits.record(LimitKind.SPEECH_TO_FILE);
    return TextToSpeech.ERROR;
  }

  @Override
  public boolean isSpeaking() {
    return !queue.isEmpty();
  }

  @Override
  public int stop(IBinder caller) {
    Handler.getMain().removeCallbacks(begin);
    Handler.getMain().removeCallbacks(finish);
    for (Utterance dropped : queue) {
      if (isWatched(dropped)) {
        UtteranceProgressListener watcher = listener.get();
        boolean started = dropped == queue.peek();
        Handler.getMain().post(() -> watcher.onStop(dropped.id(), started));
      }
    }
    queue.clear();
    return TextToSpeech.SUCCESS;
  }

  @Override
  public String[] getLanguage() {
    return new String[] {"eng", "USA", ""};
  }

  @Override
  public String[] getClientDefaultLanguage() {
    return getLanguage();
  }

  @Override
  public int isLanguageAvailable(String language, String country, String variant) {
    if (!"eng".equals(language)) {
      return TextToSpeech.LANG_NOT_SUPPORTED;
    }
    return "USA".equals(country)
        ? TextToSpeech.LANG_COUNTRY_AVAILABLE
        : TextToSpeech.LANG_AVAILABLE;
  }

  @Override
  public String getDefaultVoiceNameFor(String language, String country, String variant) {
    return VOICE;
  }

  @Override
  public List<Voice> getVoices() {
    return List.of(
        new Voice(
            VOICE, Locale.US, Voice.QUALITY_NORMAL, Voice.LATENCY_NORMAL, false, new HashSet<>()));
  }

  private void begin() {
    Utterance current = queue.element();
    Handler.getMain().postDelayed(finish, current.millis());
    if (isWatched(current)) {
      listener.get().onStart(current.id());
    }
  }

  private void finish() {
    Utterance done = queue.remove();
    if (!queue.isEmpty()) {
      Handler.getMain().post(begin);
    }
    if (isWatched(done)) {
      listener.get().onDone(done.id());
    }
  }

  private boolean isWatched(Utterance utterance) {
    return utterance.id() != null && listener.get() != null;
  }
}
