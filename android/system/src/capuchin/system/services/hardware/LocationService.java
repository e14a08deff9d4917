package capuchin.system.services.hardware;

import android.Manifest;
import android.app.PendingIntent;
import android.content.Intent;
import android.location.Criteria;
import android.location.GnssCapabilities;
import android.location.GnssStatus;
import android.location.IGnssNmeaListener;
import android.location.IGnssStatusListener;
import android.location.ILocationCallback;
import android.location.ILocationListener;
import android.location.ILocationManager;
import android.location.LastLocationRequest;
import android.location.Location;
import android.location.LocationManager;
import android.location.LocationProvider;
import android.location.LocationRequest;
import android.location.provider.ForwardGeocodeRequest;
import android.location.provider.IGeocodeCallback;
import android.location.provider.ProviderProperties;
import android.location.provider.ReverseGeocodeRequest;
import android.os.Bundle;
import android.os.ICancellationSignal;
import android.os.RemoteException;
import capuchin.jvm.VirtualClock;
import capuchin.system.binder.Refusal;
import capuchin.system.components.PendingIntents;
import capuchin.system.packages.Permissions;
import capuchin.system.process.Timers;
import capuchin.system.services.Callbacks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The location manager. Location is on, and the phone lies still in Greenwich. */
@SuppressWarnings("deprecation") // Apps still choose providers by Criteria.
public final class LocationService extends ILocationManager.Default {
  private static final List<String> PROVIDERS =
      List.of(
          LocationManager.PASSIVE_PROVIDER,
          LocationManager.NETWORK_PROVIDER,
          LocationManager.FUSED_PROVIDER,
          LocationManager.GPS_PROVIDER);
  static final Duration FIRST_FIX = Duration.ofMillis(500);

  /** Fixes come no faster, so that the app is quiet between them. */
  private static final long SHORTEST_INTERVAL_MILLIS = 5_000;

  private static final long LONGEST_INTERVAL_MILLIS = Duration.ofDays(365).toMillis();

  private final Permissions permissions;
  private final Callbacks callbacks;

  /** The next fix of each provider, by the listener or pending intent that gets it. */
  private final Map<Object, Map<String, Timers.Timer>> updates = new HashMap<>();

  private interface Receiver {
    void accept(Location location) throws RemoteException;
  }

  public LocationService(Permissions permissions, Callbacks callbacks) {
    this.permissions = permissions;
    this.callbacks = callbacks;
    callbacks.onProcessDeath(updates::clear);
  }

  @Override
  public boolean isLocationEnabledForUser(int user) {
    return true;
  }

  @Override
  public boolean hasProvider(String provider) {
    return provider != null && PROVIDERS.contains(provider);
  }

  @Override
  public boolean isProviderEnabledForUser(String provider, int user) {
    return hasProvider(provider);
  }

  @Override
  public List<String> getAllProviders() {
    return new ArrayList<>(PROVIDERS);
  }

  @Override
  public List<String> getProviders(Criteria criteria, boolean enabledOnly) {
    List<String> found = getAllProviders();
    if (!permissions.holds(Manifest.permission.ACCESS_COARSE_LOCATION)
        && !permissions.holds(Manifest.permission.ACCESS_FINE_LOCATION)) {
      found.clear();
    } else if (criteria != null) {
      found.removeIf(
          name ->
              !LocationProvider.propertiesMeetCriteria(
                  name, getProviderProperties(name), criteria));
    }
    return found;
  }

  @Override
  public String getBestProvider(Criteria criteria, boolean enabledOnly) {
    return getProviders(null, enabledOnly).isEmpty() ? null : LocationManager.FUSED_PROVIDER;
  }

  @Override
  public ProviderProperties getProviderProperties(String provider) {
    requireProvider(provider);
    boolean gps = provider.equals(LocationManager.GPS_PROVIDER);
    boolean network = provider.equals(LocationManager.NETWORK_PROVIDER);
    return new ProviderProperties.Builder()
        .setHasSatelliteRequirement(gps)
        .setHasNetworkRequirement(network)
        .setHasAltitudeSupport(true)
        .setHasSpeedSupport(true)
        .setHasBearingSupport(true)
        .setPowerUsage(
            gps ? ProviderProperties.POWER_USAGE_HIGH : ProviderProperties.POWER_USAGE_LOW)
        .setAccuracy(
            network ? ProviderProperties.ACCURACY_COARSE : ProviderProperties.ACCURACY_FINE)
        .build();
  }

  @Override
  public Location getLastLocation(
      String provider, LastLocationRequest request, String caller, String tag) {
    enforceAccess();
    return hasProvider(provider) ? fix(provider) : null;
  }

  @Override
  public ICancellationSignal getCurrentLocation(
      String provider,
      LocationRequest request,
      ILocationCallback callback,
      String caller,
      String tag,
      String id) {
    enforceAccess();
    requireProvider(provider);
    Timers.Timer answer = callbacks.after(FIRST_FIX, () -> callback.onLocation(fix(provider)));
    return new ICancellationSignal.Stub() {
      @Override
      public void cancel() {
        callbacks.cancel(answer);
      }
    };
  }

  @Override
  public void registerLocationListener(
      String provider,
      LocationRequest request,
      ILocationListener listener,
      String caller,
      String tag,
      String id) {
    subscribe(
        listener,
        provider,
        request,
        fix -> listener.onLocationChanged(new ArrayList<>(List.of(fix)), null));
  }

  @Override
  public void registerLocationPendingIntent(
      String provider, LocationRequest request, PendingIntent target, String caller, String tag) {
    subscribe(
        target,
        provider,
        request,
        fix ->
            PendingIntents.send(
                target, new Intent().putExtra(LocationManager.KEY_LOCATION_CHANGED, fix)));
  }

  @Override
  public void unregisterLocationListener(ILocationListener listener) {
    unsubscribe(listener);
  }

  @Override
  public void unregisterLocationPendingIntent(PendingIntent target) {
    unsubscribe(target);
  }

  @Override
  public void requestListenerFlush(String provider, ILocationListener listener, int code) {
    callbacks.post(() -> listener.onFlushComplete(code));
  }

  @Override
  public void registerGnssStatusCallback(
      IGnssStatusListener listener, String caller, String tag, String id) {
    enforceGnssAccess();
    callbacks.post(listener::onGnssStarted);
    callbacks.after(FIRST_FIX, () -> listener.onFirstFix((int) FIRST_FIX.toMillis()));
    callbacks.after(FIRST_FIX, () -> listener.onSvStatusChanged(satellites()));
  }

  @Override
  public void registerGnssNmeaCallback(
      IGnssNmeaListener listener, String caller, String tag, String id) {
    enforceGnssAccess();
  }

  @Override
  public GnssCapabilities getGnssCapabilities() {
    return new GnssCapabilities.Builder().build();
  }

  @Override
  public String getGnssHardwareModelName() {
    return "GNSS receiver";
  }

  @Override
  public void reverseGeocode(ReverseGeocodeRequest request, IGeocodeCallback callback) {
    callbacks.post(() -> callback.onError("Service not Available"));
  }

  @Override
  public void forwardGeocode(ForwardGeocodeRequest request, IGeocodeCallback callback) {
    callbacks.post(() -> callback.onError("Service not Available"));
  }

  private void subscribe(Object key, String provider, LocationRequest request, Receiver receiver) {
    enforceAccess();
    requireProvider(provider);
    Map<String, Timers.Timer> next = updates.computeIfAbsent(key, unused -> new HashMap<>());
    callbacks.cancel(next.get(provider));
    Duration interval =
        Duration.ofMillis(
            Math.clamp(
                request.getIntervalMillis(), SHORTEST_INTERVAL_MILLIS, LONGEST_INTERVAL_MILLIS));
    // The phone does not move, so a request for a distance gets the first fix alone.
    int wanted = request.getMinUpdateDistanceMeters() > 0 ? 1 : request.getMaxUpdates();
    Callbacks.Call deliver =
        new Callbacks.Call() {
          private int delivered;

          @Override
          public void run() throws RemoteException {
            if (++delivered < wanted) {
              next.put(provider, callbacks.after(interval, this));
            }
            receiver.accept(fix(provider));
          }
        };
    next.put(provider, callbacks.after(FIRST_FIX, deliver));
  }

  private void unsubscribe(Object key) {
    updates.getOrDefault(key, Map.of()).values().forEach(callbacks::cancel);
    updates.remove(key);
  }

  static Location fix(String provider) {
    Location fix =
        new Location(
            provider.equals(LocationManager.PASSIVE_PROVIDER)
                ? LocationManager.FUSED_PROVIDER
                : provider);
    fix.setLatitude(51.477928);
    fix.setLongitude(-0.001545);
    fix.setAltitude(92);
    fix.setAccuracy(8);
    fix.setSpeed(0);
    fix.setTime(VirtualClock.wallMillis());
    fix.setElapsedRealtimeNanos(VirtualClock.uptimeNanos());
    Bundle extras = new Bundle();
    extras.putInt("satellites", satellites().getSatelliteCount());
    fix.setExtras(extras);
    return fix;
  }

  private static GnssStatus satellites() {
    GnssStatus.Builder sky = new GnssStatus.Builder();
    for (int id = 1; id <= 6; id++) {
      sky.addSatellite(
          GnssStatus.CONSTELLATION_GPS,
          id,
          30 + id,
          12 * id,
          55 * id,
          true,
          true,
          true,
          false,
          0,
          false,
          0);
    }
    return sky.build();
  }

  private void requireProvider(String provider) {
    if (!hasProvider(provider)) {
      throw Refusal.of(
          new IllegalArgumentException("provider \"" + provider + "\" does not exist"));
    }
  }

  private void enforceAccess() {
    permissions.enforce(
        "location",
        Manifest.permission.ACCESS_COARSE_LOCATION,
        Manifest.permission.ACCESS_FINE_LOCATION);
  }

  private void enforceGnssAccess() {
    permissions.enforce("GNSS", Manifest.permission.ACCESS_FINE_LOCATION);
  }
}
