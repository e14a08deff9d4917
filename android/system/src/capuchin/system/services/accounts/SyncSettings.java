package capuchin.system.services.accounts;

import android.Manifest;
import android.accounts.Account;
import android.content.ComponentName;
import android.content.IContentService;
import android.content.PeriodicSync;
import android.content.SyncAdapterType;
import android.content.SyncRequest;
import android.content.pm.ServiceInfo;
import android.content.res.TypedArray;
import android.os.Bundle;
import capuchin.jvm.Phone;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.binder.Refusal;
import capuchin.system.packages.Components;
import capuchin.system.packages.Permissions;
import capuchin.system.packages.ServiceDescriptions;
import com.android.internal.R;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The content service's sync settings. A sync needs a network, so a requested one stays pending.
 */
public abstract class SyncSettings extends IContentService.Default {
  private static final long SHORTEST_PERIOD_SECONDS = Duration.ofMinutes(15).toSeconds();

  private record Target(Account account, String authority) {}

  private static final class Entry {
    final List<PeriodicSync> periodic = new ArrayList<>();
    int syncable = -1;
    boolean automatic;
    boolean pending;
  }

  private final Components components;
  private final Permissions permissions;
  private final Map<Target, Entry> entries = new HashMap<>();
  private boolean masterSwitch = true;

  protected SyncSettings(Components components, Permissions permissions) {
    this.components = components;
    this.permissions = permissions;
  }

  @Override
  public SyncAdapterType[] getSyncAdapterTypes() {
    return ServiceDescriptions.read(
            components,
            "android.content.SyncAdapter",
            R.styleable.SyncAdapter,
            SyncSettings::adapter)
        .stream()
        .filter(Objects::nonNull)
        .toArray(SyncAdapterType[]::new);
  }

  @Override
  public boolean getMasterSyncAutomatically() {
    enforceRead();
    return masterSwitch;
  }

  @Override
  public void setMasterSyncAutomatically(boolean on) {
    enforceWrite();
    masterSwitch = on;
  }

  @Override
  public void setMasterSyncAutomaticallyAsUser(boolean on, int user) {
    setMasterSyncAutomatically(on);
  }

  @Override
  public boolean getSyncAutomatically(Account account, String authority) {
    enforceRead();
    return entry(account, authority).automatic;
  }

  @Override
  public void setSyncAutomaticallyAsUser(Account account, String authority, boolean on, int user) {
    enforceWrite();
    entry(account, authority).automatic = on;
  }

  @Override
  public int getIsSyncable(Account account, String authority) {
    enforceRead();
    return entry(account, authority).syncable;
  }

  @Override
  public void setIsSyncable(Account account, String authority, int syncable) {
    enforceWrite();
    entry(account, authority).syncable = Integer.signum(syncable);
  }

  @Override
  public List<PeriodicSync> getPeriodicSyncs(
      Account account, String authority, ComponentName service) {
    enforceRead();
    return new ArrayList<>(entry(account, authority).periodic);
  }

  @Override
  public void addPeriodicSync(Account account, String authority, Bundle extras, long seconds) {
    removePeriodicSync(account, authority, extras);
    entry(account, authority)
        .periodic
        .add(
            new PeriodicSync(
                account, authority, extras, Math.max(seconds, SHORTEST_PERIOD_SECONDS)));
  }

  @Override
  public void removePeriodicSync(Account account, String authority, Bundle extras) {
    if (account == null) {
      throw Refusal.of(new IllegalArgumentException("Account must not be null"));
    }
    enforceWrite();
    entry(account, authority)
        .periodic
        .removeIf(sync -> PeriodicSync.syncExtrasEquals(sync.extras, extras));
  }

  @Override
  public void sync(SyncRequest request, String caller) {
    if (request.isPeriodic()) {
      addPeriodicSync(
          request.getAccount(),
          request.getProvider(),
          request.getBundle(),
          request.getSyncRunTime());
      return;
    }
    if (Phone.hasServers()) {
      Limits.record(LimitKind.SYNC_ADAPTER);
    }
    Entry entry = entry(request.getAccount(), request.getProvider());
    entry.pending |= entry.syncable != 0;
  }

  @Override
  public void syncAsUser(SyncRequest request, int user, String caller) {
    sync(request, caller);
  }

  /** A null account or authority stands for all. */
  @Override
  public void cancelSync(Account account, String authority, ComponentName service) {
    entries.forEach(
        (target, entry) -> {
          if ((account == null || account.equals(target.account()))
              && (authority == null || authority.equals(target.authority()))) {
            entry.pending = false;
          }
        });
  }

  @Override
  public boolean isSyncPendingAsUser(
      Account account, String authority, ComponentName service, int user) {
    permissions.enforce("reading the sync stats", Manifest.permission.READ_SYNC_STATS);
    return entry(account, authority).pending;
  }

  private Entry entry(Account account, String authority) {
    return entries.computeIfAbsent(new Target(account, authority), unused -> new Entry());
  }

  private void enforceRead() {
    permissions.enforce("reading the sync settings", Manifest.permission.READ_SYNC_SETTINGS);
  }

  private void enforceWrite() {
    permissions.enforce("writing the sync settings", Manifest.permission.WRITE_SYNC_SETTINGS);
  }

  private static SyncAdapterType adapter(ServiceInfo service, TypedArray values) {
    String authority = values.getString(R.styleable.SyncAdapter_contentAuthority);
    String type = values.getString(R.styleable.SyncAdapter_accountType);
    if (authority == null || authority.isEmpty() || type == null || type.isEmpty()) {
      return null;
    }
    return new SyncAdapterType(
        authority,
        type,
        values.getBoolean(R.styleable.SyncAdapter_userVisible, true),
        values.getBoolean(R.styleable.SyncAdapter_supportsUploading, true),
        values.getBoolean(R.styleable.SyncAdapter_isAlwaysSyncable, false),
        values.getBoolean(R.styleable.SyncAdapter_allowParallelSyncs, false),
        values.getString(R.styleable.SyncAdapter_settingsActivity),
        service.packageName);
  }
}
