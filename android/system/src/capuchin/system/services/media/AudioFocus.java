package capuchin.system.services.media;

import android.media.AudioManager;
import android.media.IAudioFocusDispatcher;
import capuchin.system.services.Callbacks;
import java.util.ArrayList;
import java.util.List;

/** Tracks who holds the audio focus. Only the app's own requests compete for it. */
final class AudioFocus {
  private record Holder(String id, IAudioFocusDispatcher listener) {}

  private final Callbacks callbacks;

  /** The last has the focus; the others get it back in turn. */
  private final List<Holder> holders = new ArrayList<>();

  AudioFocus(Callbacks callbacks) {
    this.callbacks = callbacks;
    callbacks.onProcessDeath(holders::clear);
  }

  void request(String id, IAudioFocusDispatcher listener, int gain) {
    holders.removeIf(holder -> holder.id().equals(id));
    if (gain == AudioManager.AUDIOFOCUS_GAIN) {
      holders.forEach(holder -> tell(holder, AudioManager.AUDIOFOCUS_LOSS));
      holders.clear();
    } else if (!holders.isEmpty()) {
      tell(
          holders.getLast(),
          gain == AudioManager.AUDIOFOCUS_GAIN_TRANSIENT_MAY_DUCK
              ? AudioManager.AUDIOFOCUS_LOSS_TRANSIENT_CAN_DUCK
              : AudioManager.AUDIOFOCUS_LOSS_TRANSIENT);
    }
    holders.add(new Holder(id, listener));
  }

  void abandon(String id) {
    boolean hadFocus = !holders.isEmpty() && holders.getLast().id().equals(id);
    holders.removeIf(holder -> holder.id().equals(id));
    if (hadFocus && !holders.isEmpty()) {
      tell(holders.getLast(), AudioManager.AUDIOFOCUS_GAIN);
    }
  }

  private void tell(Holder holder, int change) {
    if (holder.listener() != null) {
      callbacks.post(() -> holder.listener().dispatchAudioFocusChange(change, holder.id()));
    }
  }
}
