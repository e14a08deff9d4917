package capuchin.system.services.media;

import android.content.ComponentName;
import android.media.session.IActiveSessionsListener;
import android.media.session.ISession;
import android.media.session.ISessionCallback;
import android.media.session.ISessionManager;
import android.media.session.MediaSession;
import android.os.Bundle;
import capuchin.system.binder.Binders;
import capuchin.system.packages.Access;
import capuchin.system.packages.SpecialAccess;
import capuchin.system.services.Callbacks;
import java.util.ArrayList;
import java.util.List;

/** Makes media sessions. Only the app's own controllers ever drive them. */
public final class MediaSessionService extends ISessionManager.Default {
  private final Callbacks callbacks;
  private final SpecialAccess access;

  public MediaSessionService(SpecialAccess access, Callbacks callbacks) {
    this.access = access;
    this.callbacks = callbacks;
  }

  @Override
  public ISession createSession(
      String app, ISessionCallback owner, String tag, Bundle info, int user) {
    return Binders.publish(ISession.class, new Session(callbacks, app, tag, info, owner));
  }

  /** No other app plays anything. */
  @Override
  public List<MediaSession.Token> getSessions(ComponentName listener, int user) {
    enforceListener();
    return new ArrayList<>();
  }

  @Override
  public void addSessionsListener(
      IActiveSessionsListener observer, ComponentName listener, int user) {
    enforceListener();
  }

  private void enforceListener() {
    access.enforce(Access.NOTIFICATION_LISTENER, "Missing permission to control media.");
  }
}
