package capuchin.system.services.media;

import android.media.IMediaRouterService;
import android.media.MediaRoute2Info;
import android.media.RoutingSessionInfo;
import java.util.ArrayList;
import java.util.List;

/** The media router. Sound has one route: the phone's speaker. */
public final class MediaRouterService extends IMediaRouterService.Default {
  private static final String PROVIDER = "com.android.server.media/.SystemMediaRoute2Provider";

  @Override
  public List<MediaRoute2Info> getSystemRoutes(String caller, boolean proxy) {
    MediaRoute2Info speaker =
        new MediaRoute2Info.Builder(MediaRoute2Info.ROUTE_ID_DEFAULT, "Phone")
            .setProviderId(PROVIDER)
            .setSystemRoute(true)
            .setType(MediaRoute2Info.TYPE_BUILTIN_SPEAKER)
            .setConnectionState(MediaRoute2Info.CONNECTION_STATE_CONNECTED)
            .addFeature(MediaRoute2Info.FEATURE_LIVE_AUDIO)
            .addFeature(MediaRoute2Info.FEATURE_LIVE_VIDEO)
            .build();
    return new ArrayList<>(List.of(speaker));
  }

  @Override
  public RoutingSessionInfo getSystemSessionInfo() {
    return new RoutingSessionInfo.Builder("SYSTEM_SESSION", "")
        .setProviderId(PROVIDER)
        .setSystemSession(true)
        .addSelectedRoute(MediaRoute2Info.ROUTE_ID_DEFAULT)
        .build();
  }
}
