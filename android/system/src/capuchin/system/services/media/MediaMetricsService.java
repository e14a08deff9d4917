package capuchin.system.services.media;

import android.media.metrics.IMediaMetricsManager;
import java.util.HexFormat;

/** Gives players and recorders the ids of their sessions. What they report is dropped. */
public final class MediaMetricsService extends IMediaMetricsManager.Default {
  private long sessions;

  @Override
  public String getPlaybackSessionId(int user) {
    return newId();
  }

  @Override
  public String getRecordingSessionId(int user) {
    return newId();
  }

  @Override
  public String getTranscodingSessionId(int user) {
    return newId();
  }

  @Override
  public String getEditingSessionId(int user) {
    return newId();
  }

  @Override
  public String getBundleSessionId(int user) {
    return newId();
  }

  /** Android's have 16 characters too. */
  private String newId() {
    return HexFormat.of().toHexDigits(++sessions);
  }
}
