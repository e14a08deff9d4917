package capuchin.agent.calls;

import capuchin.agent.Target;
import capuchin.hidden.ClassOrigin;
import capuchin.protocol.Census;
import capuchin.protocol.NodeRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tells the engine which of the APK's classes have objects, and which views hold them. */
public final class LiveObjects {
  private LiveObjects() {}

  /** {@code windows} has what the nodes of the last screen stand for. */
  public static Census of(Heap heap, List<List<Target>> windows) {
    Map<String, Integer> counts = new TreeMap<>();
    for (Object object : heap.all()) {
      classesOf(object).forEach(name -> counts.merge(name, 1, Integer::sum));
    }
    Census.Builder census = Census.newBuilder();
    counts.forEach(
        (name, count) ->
            census.addClasses(Census.Count.newBuilder().setName(name).setCount(count)));
    for (int window = 0; window < windows.size(); window++) {
      for (int node = 0; node < windows.get(window).size(); node++) {
        NodeRef ref = NodeRef.newBuilder().setWindow(window).setNode(node).build();
        Target target = windows.get(window).get(node);
        if (target.isVirtual()) {
          census.addVirtualNodes(ref);
          continue;
        }
        addHolds(census, ref, null, target.view());
        Heap.forEachListener(target.view(), (as, listener) -> addHolds(census, ref, as, listener));
      }
    }
    return census.build();
  }

  private static void addHolds(Census.Builder census, NodeRef view, Class<?> as, Object held) {
    classesOf(held)
        .forEach(
            name ->
                census.addHolds(
                    Census.Hold.newBuilder()
                        .setView(view)
                        .setClassName(name)
                        .setAs(as == null ? "" : as.getName())));
  }

  private static List<String> classesOf(Object object) {
    List<String> names = new ArrayList<>();
    for (Class<?> type = object.getClass(); ClassOrigin.isApp(type); type = type.getSuperclass()) {
      // A JVM names the class of a lambda by its address.
      if (!type.getName().contains("/")) {
        names.add(type.getName());
      }
    }
    return names;
  }
}
