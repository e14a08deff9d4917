package capuchin.runtime.shadows.content;

import android.content.res.ApkAssets;
import android.content.res.AssetManager;
import android.content.res.XmlBlock;
import android.content.res.XmlResourceParser;
import android.os.ParcelFileDescriptor;
import android.system.ErrnoException;
import android.system.Os;
import capuchin.hidden.Reflect;
import capuchin.runtime.shadows.Originals;
import capuchin.runtime.shadows.PinnedArrays;
import capuchin.system.binder.Refusal;
import com.android.internal.content.om.OverlayConfig;
import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jdk.internal.misc.Unsafe;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** Joins the framework's resource classes to Android's native code, which reads the tables. */
public final class ResourceShadows {
  private static final String FRAMEWORK = "/system/framework/framework-res.apk";
  private static String frameworkApk;
  private static List<String> appApks;

  private ResourceShadows() {}

  public static void locate(Path framework, List<Path> app) {
    frameworkApk = framework.toString();
    appApks = app.stream().map(Path::toString).toList();
  }

  @Implements(value = ApkAssets.class, callNativeMethodsByDefault = true)
  public static final class ShadowApkAssets {
    private static final Map<String, ApkAssets> LOADED = new HashMap<>();
    private static final Map<ApkAssets, Map<String, XmlResourceParser>> XML =
        new IdentityHashMap<>();

    @RealObject private ApkAssets assets;

    /** Android's and the app's resources are parsed once, and stay open for all processes. */
    @Implementation
    public static synchronized ApkAssets loadFromPath(String path, int flags) throws IOException {
      String file = path.equals(FRAMEWORK) ? frameworkApk : path;
      ApkAssets loaded = LOADED.get(flags + file);
      if (loaded == null) {
        loaded = ApkAssets.loadFromPath(file, flags, null);
        if (file.equals(frameworkApk) || appApks.contains(file)) {
          LOADED.put(flags + file, loaded);
          XML.put(loaded, new HashMap<>());
        }
      }
      return loaded;
    }

    @Implementation
    public void close() {
      if (!isShared(assets)) {
        Originals.call(ApkAssets.class, assets, "close");
      }
    }

    /** The host library's needs ART's calling convention. */
    @Implementation(maxSdk = 35)
    public static boolean nativeIsUpToDate(long assets) {
      return true;
    }

    @Implementation(methodName = "nativeIsUpToDate", minSdk = 36)
    public static int upToDateState(long assets) {
      return Reflect.get(ApkAssets.class, "UPTODATE_TRUE");
    }

    private static synchronized boolean isShared(ApkAssets assets) {
      return XML.containsKey(assets);
    }

    /** The block is closed already, and lasts because one parser of it stays open. */
    private static synchronized XmlBlock sharedXml(ApkAssets assets, String name)
        throws IOException {
      Map<String, XmlResourceParser> parsers = XML.get(assets);
      if (!parsers.containsKey(name)) {
        parsers.put(name, assets.openXml(name));
      }
      return Reflect.get(parsers.get(name), "mBlock");
    }
  }

  @Implements(value = AssetManager.class, callNativeMethodsByDefault = true)
  public static final class ShadowAssetManager {
    private static final int INTS_PER_ATTRIBUTE = 7;
    private static final MethodHandle APPLY_STYLE =
        Originals.handle(
            AssetManager.class,
            "nativeApplyStyle",
            MethodType.methodType(
                void.class,
                long.class,
                long.class,
                int.class,
                int.class,
                long.class,
                int[].class,
                long.class,
                long.class));

    @RealObject private AssetManager manager;

    /** A compiled XML file of Android's or the app's is unpacked once, for all processes. */
    @Implementation(maxSdk = 35)
    public XmlBlock openXmlBlockAsset(int cookie, String name) throws IOException {
      return openXml(cookie, name, cookie, name);
    }

    @Implementation(minSdk = 36)
    public XmlBlock openXmlBlockAsset(int cookie, String name, boolean hasFlags)
        throws IOException {
      return openXml(cookie, name, cookie, name, hasFlags);
    }

    private XmlBlock openXml(int cookie, String name, Object... arguments) throws IOException {
      ApkAssets[] sources = manager.getApkAssets();
      if (cookie > 0 && cookie <= sources.length && ShadowApkAssets.isShared(sources[cookie - 1])) {
        return ShadowApkAssets.sharedXml(sources[cookie - 1], name);
      }
      return Originals.call(AssetManager.class, manager, "openXmlBlockAsset", arguments);
    }

    @Implementation
    public static void nativeApplyStyle(
        long assets,
        long theme,
        int styleAttribute,
        int style,
        long parser,
        int[] attributes,
        long outValues,
        long outIndices)
        throws Throwable {
      long valueBytes = (long) Integer.BYTES * INTS_PER_ATTRIBUTE * attributes.length;
      long indexBytes = Integer.BYTES * (attributes.length + 1L);
      synchronized (PinnedArrays.class) {
        long values = PinnedArrays.scratch(valueBytes + indexBytes);
        APPLY_STYLE.invokeExact(
            assets, theme, styleAttribute, style, parser, attributes, values, values + valueBytes);
        PinnedArrays.copyOut(values, outValues, valueBytes);
        // The rest of the indices is not written, and the scratch memory holds anything there.
        int found = Unsafe.getUnsafe().getInt(values + valueBytes);
        PinnedArrays.copyOut(values + valueBytes, outIndices, Integer.BYTES * (found + 1L));
      }
    }

    @Implementation
    public static ParcelFileDescriptor nativeOpenAssetFd(long assets, String name, long[] outRange)
        throws IOException, ErrnoException {
      return nativeOpenNonAssetFd(assets, 0, "assets/" + name, outRange);
    }

    /** The host library lacks it. The descriptor is of a copy of the file, not of the whole APK. */
    @Implementation
    public static ParcelFileDescriptor nativeOpenNonAssetFd(
        long assets, int cookie, String name, long[] outRange) throws IOException, ErrnoException {
      byte[] content = readUncompressed(name);
      FileDescriptor copy = Os.memfd_create("asset", 0);
      if (content.length > 0) {
        Os.pwrite(copy, content, 0, content.length, 0);
      }
      outRange[0] = 0;
      outRange[1] = content.length;
      return new ParcelFileDescriptor(copy);
    }

    private static byte[] readUncompressed(String name) throws IOException {
      for (String path : Stream.concat(appApks.stream(), Stream.of(frameworkApk)).toList()) {
        try (ZipFile apk = new ZipFile(path)) {
          ZipEntry entry = apk.getEntry(name);
          if (entry != null && entry.getMethod() != ZipEntry.STORED) {
            throw Refusal.of(
                new FileNotFoundException(
                    "This file can not be opened as a file descriptor; it is probably compressed"));
          } else if (entry != null) {
            return apk.getInputStream(entry).readAllBytes();
          }
        }
      }
      throw Refusal.of(new FileNotFoundException(name));
    }
  }

  /** This phone has no resource overlays. */
  @Implements(OverlayConfig.class)
  public static final class ShadowOverlayConfig {
    @Implementation
    public static OverlayConfig getZygoteInstance() throws InstantiationException {
      return (OverlayConfig) Unsafe.getUnsafe().allocateInstance(OverlayConfig.class);
    }

    @Implementation
    public static String[] createImmutableFrameworkIdmapsInZygote() {
      return new String[0];
    }
  }
}
