package capuchin.system.providers;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import android.content.Intent;
import android.content.UriPermission;
import android.net.Uri;
import capuchin.system.FrameworkCase;
import java.util.List;
import org.junit.Test;

public final class UriGrantsTest extends FrameworkCase {
  private static final int READ = Intent.FLAG_GRANT_READ_URI_PERMISSION;
  private static final int WRITE = Intent.FLAG_GRANT_WRITE_URI_PERMISSION;
  private static final int PERSISTABLE = Intent.FLAG_GRANT_PERSISTABLE_URI_PERMISSION;

  private final Uri uri = Uri.parse("content://documents/1");
  private final UriGrants grants = new UriGrants();

  private void take(int flags) {
    grants.takePersistableUriPermission(uri, flags, null, 0);
  }

  private List<Uri> persisted() {
    return grants.getUriPermissions(null, true, true).getList().stream()
        .map(UriPermission::getUri)
        .toList();
  }

  @Test
  public void onlyWhatWasOfferedAsPersistableCanBeTaken() {
    grants.grant(uri, READ);
    assertThrows(SecurityException.class, () -> take(READ));
    grants.grant(uri, READ | PERSISTABLE);
    assertThrows(SecurityException.class, () -> take(READ | WRITE));
    assertThrows(IllegalArgumentException.class, () -> take(READ | PERSISTABLE));
    take(READ);
    assertEquals(List.of(uri), persisted());
  }

  @Test
  public void aGrantIsListedUntilAllOfItIsReleased() {
    grants.grant(uri, READ | WRITE | PERSISTABLE);
    take(READ | WRITE);
    grants.releasePersistableUriPermission(uri, WRITE, null, 0);
    assertEquals(List.of(uri), persisted());
    grants.releasePersistableUriPermission(uri, READ, null, 0);
    assertEquals(List.of(), persisted());
  }
}
