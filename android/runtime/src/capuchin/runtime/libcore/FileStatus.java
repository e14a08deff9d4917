package capuchin.runtime.libcore;

import android.system.ErrnoException;
import android.system.OsConstants;
import android.system.StructStat;
import android.system.StructStatVfs;
import capuchin.jvm.libcore.FileSystemView;
import capuchin.system.binder.Refusal;
import capuchin.system.process.AppIdentity;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** {@code stat} and {@code statvfs}, whose C structures differ between machines. */
public final class FileStatus {
  private static final long BLOCK = 4096;
  private static final long SECTOR = 512;
  private static final long MAX_NAME = 255;

  private FileStatus() {}

  public static StructStat of(String path, LinkOption... links) throws ErrnoException {
    try {
      Map<String, Object> file =
          Files.readAttributes(
              Path.of(path), "unix:dev,ino,mode,nlink,size,lastModifiedTime", links);
      long size = (Long) file.get("size");
      long time =
          TimeUnit.MILLISECONDS.toSeconds(
              FileSystemView.lastModified(
                  ((FileTime) file.get("lastModifiedTime")).toMillis(), new File(path)));
      return new StructStat(
          (Long) file.get("dev"),
          (Long) file.get("ino"),
          (Integer) file.get("mode"),
          (Integer) file.get("nlink"),
          AppIdentity.UID,
          AppIdentity.UID,
          0,
          size,
          time,
          time,
          time,
          BLOCK,
          Math.ceilDiv(size, SECTOR));
    } catch (IOException | InvalidPathException e) {
      throw Refusal.of(
          new ErrnoException(
              "stat",
              e instanceof AccessDeniedException ? OsConstants.EACCES : OsConstants.ENOENT));
    }
  }

  public static StructStatVfs ofVolume(String path) throws ErrnoException {
    of(path);
    File file = new File(path);
    long free = file.getUsableSpace() / BLOCK;
    return new StructStatVfs(
        BLOCK, BLOCK, file.getTotalSpace() / BLOCK, free, free, 0, 0, 0, 0, 0, MAX_NAME);
  }
}
