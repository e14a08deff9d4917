package capuchin.system.services;

import android.app.usage.ExternalStorageStats;
import android.app.usage.IStorageStatsManager;
import android.app.usage.StorageStats;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Access;
import capuchin.system.process.AppIdentity;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Measures the phone's files. All but the app's own need the usage access. */
public final class StorageStatsService extends IStorageStatsManager.Default {
  private final CoreServices core;
  private final String appName;

  public StorageStatsService(CoreServices core) {
    this.core = core;
    appName = core.components().app().packageName();
  }

  @Override
  public long getTotalBytes(String volume, String caller) {
    return core.storage().shared().toFile().getTotalSpace();
  }

  @Override
  public long getFreeBytes(String volume, String caller) {
    return core.storage().shared().toFile().getUsableSpace();
  }

  @Override
  public StorageStats queryStatsForPackage(String volume, String name, int user, String caller) {
    return appName.equals(name) ? ofApp() : ofOtherApp();
  }

  @Override
  public StorageStats queryStatsForUid(String volume, int uid, String caller) {
    return uid == AppIdentity.UID ? ofApp() : ofOtherApp();
  }

  @Override
  public StorageStats queryStatsForUser(String volume, int user, String caller) {
    enforceAccess();
    return ofApp();
  }

  @Override
  public ExternalStorageStats queryExternalStatsForUser(String volume, int user, String caller) {
    enforceAccess();
    ExternalStorageStats stats = new ExternalStorageStats();
    stats.totalBytes = sizeOf(core.storage().shared());
    return stats;
  }

  private StorageStats ofApp() {
    Path data = core.storage().dataOf(appName);
    StorageStats stats = new StorageStats();
    stats.codeBytes = sizeOf(Path.of(core.components().applicationInfo(0).sourceDir));
    stats.apkBytes = stats.codeBytes;
    stats.dataBytes = sizeOf(data);
    stats.cacheBytes = sizeOf(data.resolve("cache"));
    return stats;
  }

  private StorageStats ofOtherApp() {
    enforceAccess();
    return new StorageStats();
  }

  private void enforceAccess() {
    core.permissions()
        .special()
        .enforce(Access.USAGE, "Caller does not have " + Access.USAGE.permission);
  }

  private static long sizeOf(Path path) {
    File[] children = Files.isSymbolicLink(path) ? null : path.toFile().listFiles();
    return children == null
        ? path.toFile().length()
        : Arrays.stream(children).mapToLong(child -> sizeOf(child.toPath())).sum();
  }
}
