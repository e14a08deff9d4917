package capuchin.runtime.trace;

import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import capuchin.hidden.ClassOrigin;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The methods that an input has reached. Only those are ever traced, so all other code keeps its
 * speed.
 */
final class TracedMethods {
  private static final Comparator<Class<?>> BY_NAME = Comparator.comparing(Class::getName);

  private record Call(long site, String receiver) {}

  private record Store(Class<?> host, Site.Member field) {}

  private final StackWalker stack =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
  private final Classes app;
  private final Map<Class<?>, ClassFile> files = new TreeMap<>(BY_NAME);
  private final Map<Class<?>, Set<String>> wanted = new TreeMap<>(BY_NAME);
  private final Set<Class<?>> changed = new TreeSet<>(BY_NAME);
  private final Set<Call> calls = new HashSet<>();

  /** With the number of the app's classes that have been searched for readers. */
  private final Map<Store, Integer> stores = new HashMap<>();

  TracedMethods(Classes app) {
    this.app = app;
  }

  /** The first in scope among so many callers of the method that has called a hook. */
  void wantCaller(int depth) {
    stack
        .walk(
            frames ->
                frames
                    .dropWhile(frame -> frame.getDeclaringClass() != Hooks.class)
                    .skip(2)
                    .limit(depth)
                    .filter(
                        frame ->
                            (depth == 1 || ClassOrigin.isApp(frame.getDeclaringClass()))
                                && Scope.hasMethod(
                                    frame.getDeclaringClass(), frame.getMethodName()))
                    .findFirst())
        .ifPresent(
            frame ->
                want(frame.getDeclaringClass(), frame.getMethodName() + frame.getDescriptor()));
  }

  void wantCallee(Site site, Object receiver) {
    boolean isVirtual = site.opcode() == INVOKEVIRTUAL || site.opcode() == INVOKEINTERFACE;
    if (isVirtual && receiver == null
        || !calls.add(new Call(site.id(), isVirtual ? receiver.getClass().getName() : ""))) {
      return;
    }
    Site.Member method = site.member();
    Class<?> type = isVirtual ? receiver.getClass() : resolve(site.host(), method.owner());
    for (; type != null && type.getClassLoader() != null; type = type.getSuperclass()) {
      if (Scope.hasMethod(type, method.name()) && fileOf(type).methods().contains(method.key())) {
        want(type, method.key());
        return;
      }
    }
  }

  void wantReaders(Class<?> host, Site.Member field) {
    stores.putIfAbsent(new Store(host, field), -1);
  }

  /** Whether any method is wanted that is not yet traced. No thread of the app may be running. */
  boolean hasGrown() {
    List<Class<?>> loaded = stores.isEmpty() ? List.of() : app.loaded();
    stores.replaceAll(
        (store, searched) -> {
          findReaders(store, searched, loaded);
          return loaded.size();
        });
    return !changed.isEmpty();
  }

  /** Each class in which more is wanted than when this was last asked, with all that is. */
  Map<Class<?>, Set<String>> drainChanged() {
    Map<Class<?>, Set<String>> all = new TreeMap<>(BY_NAME);
    changed.forEach(type -> all.put(type, wanted.get(type)));
    changed.clear();
    return all;
  }

  void want(Class<?> type, String method) {
    if (wanted.computeIfAbsent(type, key -> new TreeSet<>()).add(method)) {
      changed.add(type);
    }
  }

  byte[] bytesOf(Class<?> type) {
    if (ClassOrigin.isApp(type)) {
      return app.bytesOf(type);
    }
    String name = type.getName().replace('.', '/') + ".class";
    try (InputStream in = type.getClassLoader().getResourceAsStream(name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + name, e);
    }
  }

  /** Android's fields are read all over the app, so only code near the input is searched. */
  private void findReaders(Store store, int searched, List<Class<?>> loaded) {
    Class<?> owner = resolve(store.host, store.field.owner());
    if (owner == null) {
      return;
    }
    if (ClassOrigin.isApp(owner)) {
      for (Class<?> type : loaded.subList(Math.clamp(searched, 0, loaded.size()), loaded.size())) {
        wantReadersIn(type, owner, store.field);
      }
    } else if (!Scope.isShape(owner.getName())) {
      wantReadersIn(store.host, owner, store.field);
    } else {
      for (Class<?> type : wanted.keySet().stream().filter(ClassOrigin::isApp).toList()) {
        wantReadersIn(type, owner, store.field);
      }
    }
  }

  private void wantReadersIn(Class<?> type, Class<?> owner, Site.Member field) {
    for (ClassFile.Reader reader : fileOf(type).readers().getOrDefault(field.key(), Set.of())) {
      Class<?> named = resolve(type, reader.ownerOfField());
      if (named != null
          && (named.isAssignableFrom(owner) || owner.isAssignableFrom(named))
          && Scope.hasMethod(type, reader.method().substring(0, reader.method().indexOf('(')))) {
        want(type, reader.method());
      }
    }
  }

  private ClassFile fileOf(Class<?> type) {
    return files.computeIfAbsent(type, key -> ClassFile.of(bytesOf(type)));
  }

  /** Null for a class that is missing, at which the app's own instruction fails. */
  static Class<?> resolve(Class<?> host, String internalName) {
    try {
      return Class.forName(internalName.replace('/', '.'), false, host.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      return null;
    }
  }
}
