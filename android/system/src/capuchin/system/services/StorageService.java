package capuchin.system.services;

import android.os.Environment;
import android.os.UserHandle;
import android.os.storage.IStorageManager;
import android.os.storage.StorageManager;
import android.os.storage.StorageVolume;
import capuchin.system.process.Storage;
import java.io.File;

/** The storage manager, with one volume of shared storage that is always mounted. */
public final class StorageService extends IStorageManager.Default {
  private final Storage storage;

  public StorageService(Storage storage) {
    this.storage = storage;
  }

  @Override
  public StorageVolume[] getVolumeList(int user, String caller, int flags) {
    File path = storage.shared().toFile();
    return new StorageVolume[] {
      new StorageVolume(
          "emulated;0",
          path,
          path,
          "Internal shared storage",
          true,
          false,
          true,
          false,
          false,
          0,
          UserHandle.SYSTEM,
          StorageManager.UUID_DEFAULT,
          null,
          Environment.MEDIA_MOUNTED)
    };
  }

  @Override
  public boolean isCeStorageUnlocked(int user) {
    return true;
  }

  @Override
  public long getAllocatableBytes(String volume, int flags, String caller) {
    return storage.shared().toFile().getUsableSpace();
  }
}
