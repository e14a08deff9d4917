package capuchin.system.services.shell;

import android.content.ClipData;
import android.content.ClipDescription;
import android.content.IClipboard;
import android.content.IOnPrimaryClipChangedListener;
import android.text.TextUtils;
import capuchin.jvm.VirtualClock;
import capuchin.system.binder.Parcels;
import capuchin.system.services.Callbacks;
import java.util.LinkedHashSet;
import java.util.Set;

/** The clipboard service. The clipboard starts empty. */
public final class ClipboardService extends IClipboard.Default {
  private final Callbacks callbacks;
  private final Set<IOnPrimaryClipChangedListener> listeners = new LinkedHashSet<>();
  private ClipData clip;

  public ClipboardService(Callbacks callbacks) {
    this.callbacks = callbacks;
    callbacks.onProcessDeath(listeners::clear);
  }

  @Override
  public void setPrimaryClip(ClipData data, String caller, String tag, int user, int device) {
    ClipData copy = Parcels.copy(data, ClipData.CREATOR);
    copy.getDescription().setTimestamp(VirtualClock.wallMillis());
    change(copy);
  }

  @Override
  public void clearPrimaryClip(String caller, String tag, int user, int device) {
    change(null);
  }

  @Override
  public ClipData getPrimaryClip(String caller, String tag, int user, int device) {
    return Parcels.copy(clip, ClipData.CREATOR);
  }

  @Override
  public ClipDescription getPrimaryClipDescription(
      String caller, String tag, int user, int device) {
    return clip == null ? null : Parcels.copy(clip.getDescription(), ClipDescription.CREATOR);
  }

  @Override
  public boolean hasPrimaryClip(String caller, String tag, int user, int device) {
    return clip != null;
  }

  @Override
  public boolean hasClipboardText(String caller, String tag, int user, int device) {
    return clip != null && !TextUtils.isEmpty(clip.getItemAt(0).getText());
  }

  @Override
  public void addPrimaryClipChangedListener(
      IOnPrimaryClipChangedListener listener, String caller, String tag, int user, int device) {
    listeners.add(listener);
  }

  @Override
  public void removePrimaryClipChangedListener(
      IOnPrimaryClipChangedListener listener, String caller, String tag, int user, int device) {
    listeners.remove(listener);
  }

  private void change(ClipData data) {
    clip = data;
    listeners.forEach(listener -> callbacks.post(listener::dispatchPrimaryClipChanged));
  }
}
