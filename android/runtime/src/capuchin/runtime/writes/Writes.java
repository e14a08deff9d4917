package capuchin.runtime.writes;

import android.app.ActivityThread;
import android.os.Looper;
import android.os.Message;
import capuchin.hidden.ClassOrigin;
import capuchin.hidden.Reflect;
import capuchin.jvm.Statics;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds what an event changes: fields, files, and the app's messages that wait. It compares before
 * with after, so no code need be changed for it. None of the app's threads may run meanwhile.
 */
public final class Writes {
  private final List<Path> folders;
  private final Set<String> files;
  private final List<Object> handlers = waitingHandlers();
  private final List<Class<?>> initialised = Statics.initialised();
  private final HeapState heap;

  /** The app's components are added to the roots. */
  public Writes(List<Object> roots, List<Path> folders) {
    this.folders = folders;
    files = stampsOfFiles();
    List<Object> all = new ArrayList<>(roots);
    all.addAll(handlers);
    all.add(ActivityThread.currentApplication());
    for (String components : List.of("mActivities", "mServices", "mLocalProviders")) {
      all.addAll(
          Reflect.<Map<?, ?>>get(ActivityThread.currentActivityThread(), components).values());
    }
    heap = new HeapState(all, initialised);
  }

  public Set<String> sinceThen() {
    Set<String> written = new TreeSet<>();
    heap.addChanges(written);
    if (!files.equals(stampsOfFiles())) {
      written.add("files");
    }
    if (!namesOf(handlers).equals(namesOf(waitingHandlers()))) {
      written.add("messages");
    }
    List<Class<?>> now = Statics.initialised();
    for (Class<?> type : now.subList(initialised.size(), now.size())) {
      written.add(type.getName() + ".<clinit>");
    }
    return written;
  }

  private static List<Object> waitingHandlers() {
    List<Object> found = new ArrayList<>();
    Message next = Reflect.get(Looper.getMainLooper().getQueue(), "mMessages");
    for (; next != null; next = Reflect.get(next, "next")) {
      Object handler = next.getCallback() != null ? next.getCallback() : next.getTarget();
      if (handler != null && ClassOrigin.isApp(handler.getClass())) {
        found.add(handler);
      }
    }
    return found;
  }

  private static List<String> namesOf(List<Object> objects) {
    return objects.stream().map(each -> each.getClass().getName()).sorted().toList();
  }

  private Set<String> stampsOfFiles() {
    Set<String> stamps = new HashSet<>();
    var visitor =
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            stamps.add(file + " " + attributes.size() + " " + attributes.lastModifiedTime());
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            stamps.add(file.toString()); // the app may have locked it
            return FileVisitResult.CONTINUE;
          }
        };
    for (Path folder : folders) {
      try {
        Files.walkFileTree(folder, visitor);
      } catch (IOException e) {
        stamps.add(folder + " " + e);
      }
    }
    return stamps;
  }
}
