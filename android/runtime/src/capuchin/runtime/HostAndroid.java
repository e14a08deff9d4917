package capuchin.runtime;

import android.content.res.Resources;
import android.graphics.Typeface;
import android.text.Hyphenator;
import capuchin.hidden.Reflect;
import capuchin.jvm.Phone;
import capuchin.runtime.crypto.Providers;
import capuchin.runtime.libcore.Cleaner;
import capuchin.runtime.shadows.content.ResourceShadows;
import capuchin.runtime.shadows.os.PropertyShadows;
import dalvik.system.BlockGuard;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import libcore.content.type.MimeMap;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.nativeruntime.DefaultNativeRuntimeLoader;

/** Makes the framework usable in this JVM: native code, system properties, fonts and resources. */
final class HostAndroid {
  /**
   * Their initialisers call native methods, so their shadows hold them back until those are bound.
   */
  private static final List<String> DEFERRED =
      List.of(
          "android.graphics.FontFamily",
          "android.graphics.Path",
          "android.graphics.PathIterator",
          "android.graphics.Typeface",
          "android.graphics.text.MeasuredText$Builder",
          "android.media.ImageReader");

  /** Their finalizers free native memory and run none of the app's code. */
  private static final Pattern FINALIZABLE =
      Pattern.compile(
          "android\\.(graphics\\..*|content\\.res\\..*|database\\.CursorWindow|view\\.(MotionEvent|VelocityTracker|ThreadedRenderer))|com\\.android\\.internal\\.util\\.VirtualRefBasePtr"
              + "|org\\.conscrypt\\.NativeRef\\$.*|com\\.android\\.org\\.conscrypt\\.(NativeSsl|OpenSSLX509(Certificate|CRL)|.*SessionContext)");

  private HostAndroid() {}

  /** {@code image} is the folder that the build unpacked the system's files into. */
  static void boot(Path image, List<Path> apks, int density) throws IOException {
    int level = Integer.parseInt(Files.readString(image.resolve("api-level")));
    prepareRobolectric(image, level);
    Properties properties = new Properties();
    for (String name : List.of("system", "api-" + level)) {
      try (InputStream in = HostAndroid.class.getResourceAsStream(name + ".properties")) {
        properties.load(in);
      }
    }
    Phone.setRelease(properties.getProperty("ro.build.version.release"));
    properties.setProperty("ro.sf.lcd_density", String.valueOf(density));
    PropertyShadows.set(properties);
    loadHostLibrary(image, level);
    PropertyShadows.setNative("ro.hyphen.data.dir", image.resolve("hyphen-data").toString());
    DEFERRED.forEach(name -> Reflect.call(Reflect.type(name), "__staticInitializer__"));
    Typeface.loadPreinstalledSystemFontMap();
    Hyphenator.init();
    ResourceShadows.locate(image.resolve("framework-res.apk"), apks);
    Resources.getSystem();
    Providers.install(image);
    MimeMap.setDefaultSupplier(HostAndroid::mimeTypes);
    Phone.setNetworkPolicy(() -> BlockGuard.getThreadPolicy().onNetwork());
    Phone.setFinalizable(type -> FINALIZABLE.matcher(type.getName()).matches());
    // Its thread must not be one of the app's.
    Reflect.type(Cleaner.class.getName());
  }

  /** The little that Robolectric's shadows expect of its test runner. */
  private static void prepareRobolectric(Path image, int level) {
    Reflect.set(RuntimeEnvironment.class, "apiLevel", level);
    Reflect.<AtomicBoolean>get(DefaultNativeRuntimeLoader.class, "loaded").set(true);
    Reflect.<AtomicReference<Object>>get(DefaultNativeRuntimeLoader.class, "nativeRuntimeLoader")
        .set(new DefaultNativeRuntimeLoader());
    System.setProperty("robolectric.nativeruntime.fontdir", image.resolve("fonts") + "/");
  }

  @SuppressWarnings("restricted")
  private static void loadHostLibrary(Path image, int level) throws IOException {
    Map<Boolean, List<String>> byGraphics =
        table("host-natives.txt")
            .flatMap(row -> groupAt(level, row))
            .collect(
                Collectors.partitioningBy(
                    name -> name.matches("android\\.(graphics\\..*|util\\.PathParser)")));
    try (Stream<Path> icu = Files.list(image.resolve("icu"))) {
      System.setProperty("icu.data.path", icu.findFirst().orElseThrow().toString());
    }
    System.setProperty("icu.locale.default", "en-US");
    System.setProperty("use_base_native_hostruntime", "true");
    System.setProperty("core_native_classes", String.join(",", byGraphics.get(false)));
    System.setProperty("graphics_native_classes", String.join(",", byGraphics.get(true)));
    System.setProperty("method_binding_format", "$$robo$$${method}$nativeBinding");
    System.load(image.resolve("lib/libandroid_runtime.so").toString());
  }

  private static Stream<String> groupAt(int level, List<String> row) {
    String first = row.getFirst();
    if (!first.endsWith("+")) {
      return Stream.of(first);
    }
    return level < Integer.parseInt(first.replace("+", "")) ? Stream.of() : Stream.of(row.get(1));
  }

  private static MimeMap mimeTypes() {
    MimeMap.Builder types = MimeMap.builder();
    table("mime-types.txt")
        .forEach(row -> types.addMimeMapping(row.getFirst(), row.subList(1, row.size())));
    return types.build();
  }

  /** The words of each line of a resource. */
  private static Stream<List<String>> table(String name) {
    try (InputStream in = HostAndroid.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .map(line -> List.of(line.split(" ")));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + name, e);
    }
  }
}
