package capuchin.runtime;

import capuchin.jvm.Statics;
import capuchin.jvm.hotspot.IdentityHashes;
import capuchin.jvm.libcore.BootClassPath;
import capuchin.runtime.libcore.ConstructorRedirects;
import capuchin.runtime.natives.BundledNatives;
import capuchin.runtime.shadows.DexShadows;
import capuchin.runtime.trace.Classes;
import capuchin.system.binder.Refusal;
import dalvik.system.PathClassLoader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The app's translated classes and its Java resources. */
final class AppClasses implements Classes {
  /** The name that stack frames carry for the app's classes. */
  static final String LOADER_NAME = "apk";

  /** What translated code calls beside Android. */
  private static final List<String> RUNTIME =
      List.of(
          "capuchin.jvm.",
          "capuchin.runtime.answers.",
          "capuchin.runtime.libcore.",
          "capuchin.runtime.natives.",
          "capuchin.runtime.trace.");

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** The base, then its splits. */
  private final List<ZipFile> apks = new ArrayList<>();

  private final ZipFile classes;
  private final boolean getsApacheHttp;

  /** The loader of all processes. */
  private final Loader loader;

  AppClasses(List<Path> apks, Path classes, boolean getsApacheHttp) throws IOException {
    this.getsApacheHttp = getsApacheHttp;
    for (Path apk : apks) {
      this.apks.add(new ZipFile(apk.toFile()));
    }
    this.classes = new ZipFile(classes.toFile());
    ZipEntry table = this.classes.getEntry("capuchin/statics.txt");
    if (table == null) {
      throw new IOException(classes + " was translated without repeatable statics");
    }
    loader = new Loader();
    try (InputStream in = this.classes.getInputStream(table)) {
      Statics.manage(
          loader,
          new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toArray(String[]::new));
    }
  }

  /** A loader of which no class is initialised. The process before must have ended. */
  ClassLoader forNewProcess() {
    Statics.reset(loader.defined);
    return loader;
  }

  @Override
  public List<Class<?>> loaded() {
    return List.copyOf(loader.defined);
  }

  @Override
  public byte[] bytesOf(Class<?> type) {
    return read(type.getName());
  }

  /** Null if the app has no such class. */
  private byte[] read(String name) {
    ZipEntry entry = classes.getEntry(name.replace('.', '/') + ".class");
    if (entry == null || name.indexOf('/') >= 0) {
      return null;
    }
    try (InputStream in = classes.getInputStream(entry)) {
      return ConstructorRedirects.apply(BundledNatives.bind(name, in.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the translated " + name, e);
    }
  }

  private boolean isBootClass(String name) {
    for (String start : RUNTIME) {
      if (name.startsWith(start)) {
        return true;
      }
    }
    return BootClassPath.admits(name) && (getsApacheHttp || !BootClassPath.isInApacheHttp(name));
  }

  private final class Loader extends PathClassLoader implements DexShadows.Contents {
    static {
      registerAsParallelCapable();
    }

    private final List<Class<?>> defined = Collections.synchronizedList(new ArrayList<>());

    Loader() {
      super(Path.of(apks.getFirst().getName()), LOADER_NAME);
    }

    @Override
    public boolean isAt(String path) {
      return apks.stream().anyMatch(apk -> apk.getName().equals(path));
    }

    @Override
    public String[] classNames() {
      return classes.stream()
          .map(ZipEntry::getName)
          .filter(file -> file.endsWith(".class"))
          .map(file -> file.substring(0, file.lastIndexOf('.')).replace('/', '.'))
          .toArray(String[]::new);
    }

    /** The translator has left out the classes that Android's own would hide. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
      }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      byte[] bytes = read(name);
      if (bytes != null) {
        Class<?> type = defineClass(name, bytes, 0, bytes.length);
        // The class outlives the process, so its hash must not depend on which one loaded it.
        IdentityHashes.assign(type, name.hashCode());
        defined.add(type);
        return type;
      }
      if (isBootClass(name)) {
        try {
          return Class.forName(name, false, AppClasses.class.getClassLoader());
        } catch (ClassNotFoundException e) {
          throw absent(name, e);
        }
      }
      throw absent(name, new ClassNotFoundException("Didn't find class \"" + name + "\""));
    }

    /** If the JVM is linking the app's code, this throws the error that ART would. */
    private ClassNotFoundException absent(String name, ClassNotFoundException missing) {
      StackTraceElement[] frames = Refusal.of(missing).getStackTrace();
      boolean linking =
          STACK.walk(
              all ->
                  all.map(StackWalker.StackFrame::getDeclaringClass)
                      .dropWhile(type -> type == Loader.class || type == ClassLoader.class)
                      .findFirst()
                      .filter(type -> type.getClassLoader() == this)
                      .isPresent());
      if (linking) {
        NoClassDefFoundError error =
            new NoClassDefFoundError("Failed resolution of: L" + name.replace('.', '/') + ";");
        error.initCause(missing).setStackTrace(frames);
        throw error;
      }
      return missing;
    }

    @Override
    public URL getResource(String name) {
      Enumeration<URL> all = getResources(name);
      return all.hasMoreElements() ? all.nextElement() : null;
    }

    @Override
    public Enumeration<URL> getResources(String name) {
      List<URL> found = new ArrayList<>();
      try {
        for (ZipFile apk : apks) {
          if (apk.getEntry(name) != null) {
            found.add(new URI("jar", "file:" + apk.getName() + "!/" + name, null).toURL());
          }
        }
      } catch (URISyntaxException | IOException e) {
        throw new IllegalArgumentException("no URL for the resource " + name, e);
      }
      return Collections.enumeration(found);
    }
  }
}
