package fixture.media;

import android.content.Context;
import android.content.res.AssetFileDescriptor;
import android.media.AudioFormat;
import android.media.AudioManager;
import android.media.AudioRecord;
import android.media.AudioTrack;
import android.media.MediaDescription;
import android.media.MediaMetadataRetriever;
import android.media.MediaPlayer;
import android.media.MediaRecorder;
import android.media.Ringtone;
import android.media.RingtoneManager;
import android.media.SoundPool;
import android.media.ToneGenerator;
import android.media.audiofx.Equalizer;
import android.media.session.MediaController;
import android.media.session.MediaSession;
import android.media.session.PlaybackState;
import android.net.Uri;
import android.os.Handler;
import android.os.Looper;
import android.os.SystemClock;
import android.speech.tts.TextToSpeech;
import fixture.Checks;
import fixture.Expect;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

@SuppressWarnings("deprecation")
final class Sound {
  private final Context context;

  Sound(Context context) {
    this.context = context;
  }

  /** Writes a WAV file and returns its path. */
  static String oneSecond(Context context) throws IOException {
    ByteBuffer wave = ByteBuffer.allocate(8044).order(ByteOrder.LITTLE_ENDIAN);
    wave.put("RIFF".getBytes()).putInt(8036).put("WAVEfmt ".getBytes()).putInt(16);
    wave.putShort((short) 1).putShort((short) 1).putInt(8000).putInt(8000);
    wave.putShort((short) 1).putShort((short) 8).put("data".getBytes()).putInt(8000);
    File file = File.createTempFile("sound", ".wav", context.getCacheDir());
    try (OutputStream out = new FileOutputStream(file)) {
      out.write(wave.array());
    }
    return file.getPath();
  }

  void descriptorOfAnAsset() throws IOException {
    try (AssetFileDescriptor asset = context.getAssets().openFd("stored.mp3");
        InputStream in = asset.createInputStream()) {
      Expect.that(in.read() == 'N', "it is read from its start");
      Expect.that(in.skip(Long.MAX_VALUE) == asset.getLength() - 1, "it has its length");
      Expect.that(
          asset.getParcelFileDescriptor().getStatSize() >= asset.getLength(), "it is in a file");
    }
  }

  void playing() throws Exception {
    BlockingQueue<String> events = new LinkedBlockingQueue<>();
    MediaPlayer player = new MediaPlayer();
    player.setOnPreparedListener(it -> events.add("prepared"));
    player.setOnCompletionListener(it -> events.add("completed"));
    player.setDataSource(oneSecond(context));
    player.prepareAsync();
    Expect.that(Checks.next(events, "preparing ends").equals("prepared"), "it is prepared");
    Expect.that(player.getDuration() == 1000, "the duration is the file's");
    player.start();
    SystemClock.sleep(400);
    player.pause();
    SystemClock.sleep(900);
    Expect.that(Math.abs(player.getCurrentPosition() - 400) < 50, "a pause holds the position");
    player.start();
    Expect.that(Checks.next(events, "playing ends").equals("completed"), "it completes");
    Expect.that(!player.isPlaying(), "a completed player is not playing");
  }

  void wrongStates() throws Exception {
    BlockingQueue<Integer> errors = new LinkedBlockingQueue<>();
    MediaPlayer player = new MediaPlayer();
    player.setOnErrorListener((it, what, extra) -> errors.add(what));
    Checks.refused(IllegalStateException.class, "preparing needs a source", player::prepare);
    String path = oneSecond(context);
    player.setDataSource(path);
    Checks.refused(IllegalStateException.class, "one source", () -> player.setDataSource(path));
    player.start();
    Expect.that(Checks.next(errors, "an early start is an error") == -38, "invalid operation");
    player.release();
    Checks.refused(IllegalStateException.class, "released for good", player::isPlaying);
  }

  void badSources() throws Exception {
    BlockingQueue<Integer> errors = new LinkedBlockingQueue<>();
    MediaPlayer player = new MediaPlayer();
    player.setOnErrorListener((it, what, extra) -> errors.add(what));
    Checks.refused(IOException.class, "no file", () -> player.setDataSource("/no/such.mp3"));
    player.setDataSource(context.getPackageCodePath());
    Checks.refused(IOException.class, "an APK is no sound", player::prepare);
    player.reset();
    player.setDataSource("http://radio.invalid/stream");
    player.prepareAsync();
    Expect.that(Checks.next(errors, "offline") == MediaPlayer.MEDIA_ERROR_UNKNOWN, "no stream");
  }

  void recording() throws Exception {
    MediaRecorder recorder = new MediaRecorder();
    Checks.refused(
        RuntimeException.class,
        "no permission",
        () -> recorder.setAudioSource(MediaRecorder.AudioSource.MIC));
    Checks.refused(IllegalStateException.class, "stop needs start", recorder::stop);
    File file = new File(context.getCacheDir(), "recording.mp4");
    recorder.setVideoSource(MediaRecorder.VideoSource.SURFACE);
    recorder.setOutputFormat(MediaRecorder.OutputFormat.MPEG_4);
    recorder.setVideoEncoder(MediaRecorder.VideoEncoder.H264);
    recorder.setOutputFile(file);
    recorder.prepare();
    recorder.start();
    SystemClock.sleep(700);
    MediaPlayer early = new MediaPlayer();
    early.setDataSource(file.getPath());
    Checks.refused(
        IOException.class,
        "an unfinished recording is not empty, but does not play",
        early::prepare);
    recorder.stop();
    int millis = MediaPlayer.create(context, Uri.fromFile(file)).getDuration();
    Expect.that(Math.abs(millis - 700) < 50, "a recording can be played");
    AudioRecord raw =
        new AudioRecord(
            MediaRecorder.AudioSource.MIC,
            8000,
            AudioFormat.CHANNEL_IN_MONO,
            AudioFormat.ENCODING_PCM_16BIT,
            4000);
    Expect.that(raw.getState() == AudioRecord.STATE_UNINITIALIZED, "no permission, no microphone");
  }

  void track() {
    int size =
        AudioTrack.getMinBufferSize(
            8000, AudioFormat.CHANNEL_OUT_MONO, AudioFormat.ENCODING_PCM_16BIT);
    AudioTrack track =
        new AudioTrack(
            AudioManager.STREAM_MUSIC,
            8000,
            AudioFormat.CHANNEL_OUT_MONO,
            AudioFormat.ENCODING_PCM_16BIT,
            size,
            AudioTrack.MODE_STREAM);
    track.play();
    long start = SystemClock.uptimeMillis();
    Expect.that(track.write(new short[8000], 0, 8000) == 8000, "a blocking write takes all");
    Expect.that(Math.abs(SystemClock.uptimeMillis() - start - 1000) < 100, "and takes its time");
    track.release();
  }

  void pool() throws Exception {
    BlockingQueue<Integer> loaded = new LinkedBlockingQueue<>();
    SoundPool pool = new SoundPool.Builder().build();
    pool.setOnLoadCompleteListener((it, sound, status) -> loaded.add(sound));
    pool.load(oneSecond(context), 1);
    Expect.that(pool.play(Checks.next(loaded, "a sound loads"), 1, 1, 0, 0, 1) > 0, "it plays");
    ToneGenerator tones = new ToneGenerator(AudioManager.STREAM_MUSIC, 50);
    Expect.that(tones.startTone(ToneGenerator.TONE_PROP_BEEP), "a tone starts");
  }

  void metadata() throws IOException {
    MediaMetadataRetriever retriever = new MediaMetadataRetriever();
    retriever.setDataSource(oneSecond(context));
    Expect.that(
        "1000".equals(retriever.extractMetadata(MediaMetadataRetriever.METADATA_KEY_DURATION)),
        "a file tells its duration");
  }

  void equalizer() {
    Equalizer equalizer = new Equalizer(0, new MediaPlayer().getAudioSessionId());
    Expect.that(equalizer.getNumberOfBands() == 5, "five bands");
    Expect.that(equalizer.getPresetName((short) 0).equals("Normal"), "presets have names");
    equalizer.setBandLevel((short) 1, (short) 300);
    Expect.that(equalizer.getBandLevel((short) 1) == 300, "a level is kept");
  }

  void session() throws InterruptedException {
    BlockingQueue<Long> seeks = new LinkedBlockingQueue<>();
    MediaSession session = new MediaSession(context, "tag");
    session.setCallback(
        new MediaSession.Callback() {
          @Override
          public void onSeekTo(long millis) {
            seeks.add(millis);
          }
        },
        new Handler(Looper.getMainLooper()));
    session.setPlaybackState(
        new PlaybackState.Builder().setState(PlaybackState.STATE_PAUSED, 0, 1).build());
    MediaController controller = new MediaController(context, session.getSessionToken());
    Expect.that(
        controller.getPlaybackState().getState() == PlaybackState.STATE_PAUSED,
        "state is published");
    MediaDescription song = new MediaDescription.Builder().setMediaId("song").build();
    session.setQueue(Arrays.asList(new MediaSession.QueueItem(song, 1)));
    Expect.that(controller.getQueue().size() == 1, "the queue is published");
    controller.getTransportControls().seekTo(7);
    Expect.that(Checks.next(seeks, "a command reaches the session") == 7, "with its argument");
  }

  void ringtone() {
    Ringtone tone =
        RingtoneManager.getRingtone(
            context, RingtoneManager.getDefaultUri(RingtoneManager.TYPE_NOTIFICATION));
    tone.play();
    Expect.that(tone.isPlaying(), "the default sound plays");
    tone.stop();
  }

  void speech() throws InterruptedException {
    BlockingQueue<Integer> statuses = new LinkedBlockingQueue<>();
    TextToSpeech speech = new TextToSpeech(context, statuses::add);
    Expect.that(Checks.next(statuses, "speech starts") == TextToSpeech.SUCCESS, "with success");
    Expect.that(speech.setLanguage(Locale.US) >= TextToSpeech.LANG_AVAILABLE, "it has English");
    speech.setOnUtteranceCompletedListener(id -> statuses.add(Integer.valueOf(id)));
    speech.speak("Hello", TextToSpeech.QUEUE_ADD, null, "7");
    Expect.that(Checks.next(statuses, "speaking ends") == 7, "the utterance is named");
    speech.shutdown();
  }
}
