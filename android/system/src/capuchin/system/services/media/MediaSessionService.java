package capuchin.system.services.media;

import android.media.session.ISession;
import android.media.session.ISessionCallback;
import android.media.session.ISessionManager;
import android.os.Bundle;
import capuchin.system.binder.Binders;
import capuchin.system.services.Callbacks;

/** Makes media sessions. Only the app's own controllers ever drive them. */
public final class MediaSessionService extends ISessionManager.Default {
  private final Callbacks callbacks;

  public MediaSessionService(Callbacks callbacks) {
    this.callbacks = callbacks;
  }

  @Override
  public ISession createSession(
      String app, ISessionCallback owner, String tag, Bundle info, int user) {
    return Binders.publish(ISession.class, new Session(callbacks, app, tag, info, owner));
  }
}
