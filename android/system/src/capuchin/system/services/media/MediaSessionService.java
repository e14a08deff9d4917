package capuchin.system.services.media;

import android.media.session.ISession;
import android.media.session.ISessionCallback;
import android.media.session.ISessionManager;
import android.media.session.MediaSession;
import android.os.Bundle;
import capuchin.system.binder.Binders;
import capuchin.system.binder.ByName;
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

  @ByName
  public ISession createSession(
      String packageName, ISessionCallback sessionCb, String tag, Bundle sessionInfo) {
    return Binders.publish(
        ISession.class, new Session(callbacks, packageName, tag, sessionInfo, sessionCb));
  }

  /** No other app plays anything. */
  @ByName
  public List<MediaSession.Token> getSessions() {
    enforceListener();
    return new ArrayList<>();
  }

  @ByName
  public void addSessionsListener() {
    enforceListener();
  }

  private void enforceListener() {
    access.enforce(Access.NOTIFICATION_LISTENER, "Missing permission to control media.");
  }
}
