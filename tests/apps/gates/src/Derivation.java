package fixture.gates;

import android.view.Choreographer;
import java.security.GeneralSecurityException;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** As a Compose screen does, it looks at each frame, and goes on once it has seen `busy` end. */
final class Derivation implements Choreographer.FrameCallback {
  private final Runnable onDone;
  private volatile boolean busy = true;
  private boolean wasBusy;

  Derivation(Runnable onDone) {
    this.onDone = onDone;
  }

  void start() {
    Choreographer.getInstance().postFrameCallback(this);
    new Thread(this::derive).start();
  }

  private void derive() {
    try {
      SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
          .generateSecret(new PBEKeySpec("password".toCharArray(), new byte[16], 10_000, 256));
    } catch (GeneralSecurityException e) {
      throw new AssertionError("unlike Android: " + e, e);
    }
    busy = false;
  }

  @Override
  public void doFrame(long nanos) {
    if (busy) {
      wasBusy = true;
      Choreographer.getInstance().postFrameCallback(this);
    } else if (wasBusy) {
      onDone.run();
    }
  }
}
