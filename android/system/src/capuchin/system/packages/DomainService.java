package capuchin.system.packages;

import android.content.pm.verify.domain.DomainVerificationUserState;
import android.content.pm.verify.domain.IDomainVerificationManager;
import android.os.UserHandle;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/**
 * The domain verification service. None of the app's links is verified, since the phone has no
 * network at install.
 */
public final class DomainService extends IDomainVerificationManager.Default {
  private final InstalledApp app;

  public DomainService(InstalledApp app) {
    this.app = app;
  }

  @Override
  @SuppressWarnings("deprecation") // See InstalledApp.
  public DomainVerificationUserState getDomainVerificationUserState(String name, int user) {
    Map<String, Integer> hosts = new LinkedHashMap<>();
    if (name.equals(app.packageName())) {
      app.parsed.activities.stream()
          .flatMap(activity -> activity.intents.stream())
          .filter(filter -> filter.handlesWebUris(false))
          .flatMap(filter -> filter.getHostsList().stream())
          .forEach(host -> hosts.put(host, DomainVerificationUserState.DOMAIN_STATE_NONE));
    }
    return new DomainVerificationUserState(new UUID(0, 0), name, UserHandle.SYSTEM, true, hosts);
  }
}
