package capuchin.jvm.test;

import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertNull;

import java.lang.ref.WeakReference;
import org.junit.Rule;
import org.junit.Test;

public final class WeakReferencesTest {
  @Rule public final App app = new App();
  private WeakReference<Object> reference;

  @Test
  public void theAppsStaySetUntilItsProcessEnds() {
    app.onMain(() -> reference = new WeakReference<>(new Object()));
    System.gc();
    assertNotNull(reference.get());
    app.restart(1);
    System.gc();
    assertNull(reference.get());
  }
}
