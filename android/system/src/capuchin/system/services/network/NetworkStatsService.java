package capuchin.system.services.network;

import android.net.INetworkStatsService;
import android.net.INetworkStatsSession;
import android.net.NetworkStats;
import android.net.NetworkStatsHistory;
import android.net.NetworkTemplate;
import capuchin.hidden.Reflect;
import capuchin.system.binder.Binders;
import capuchin.system.binder.ByName;
import capuchin.system.packages.Access;
import capuchin.system.packages.SpecialAccess;
import capuchin.system.process.AppIdentity;
import java.time.Duration;

/** The network statistics service. No traffic has been counted. */
public final class NetworkStatsService extends INetworkStatsService.Default {
  private final SpecialAccess access;

  public NetworkStatsService(SpecialAccess access) {
    this.access = access;
  }

  @Override
  public INetworkStatsSession openSessionForUsageStats(int flags, String caller) {
    return Binders.publish(INetworkStatsSession.class, new Session());
  }

  /** The app keeps no counts of its own. */
  @ByName(value = "getRateLimitCacheConfig", since = 36)
  public Object cacheSettings() {
    String config =
        "android.net.connectivity.android.net.netstats.TrafficStatsRateLimitCacheConfig";
    return Reflect.construct(Reflect.type(config), false, 0, 0);
  }

  /** One query of the app's. */
  public final class Session extends INetworkStatsSession.Default {
    @Override
    public NetworkStats getDeviceSummaryForNetwork(NetworkTemplate kind, long start, long end) {
      access.enforce(
          Access.USAGE,
          "Network stats history of uid -1 is forbidden for caller " + AppIdentity.UID);
      return new NetworkStats(0, 0);
    }

    @Override
    public NetworkStats getSummaryForAllUid(
        NetworkTemplate kind, long start, long end, boolean tags) {
      return new NetworkStats(0, 0);
    }

    @Override
    public NetworkStatsHistory getHistoryIntervalForUid(
        NetworkTemplate kind, int uid, int set, int tag, int fields, long start, long end) {
      return new NetworkStatsHistory(Duration.ofHours(2).toMillis());
    }
  }
}
