package capuchin.runtime;

import android.app.Activity;
import android.app.ActivityThread;
import android.app.Application;
import android.content.Intent;
import android.view.View;
import capuchin.agent.calls.CallbackInvoker;
import capuchin.agent.calls.Extras;
import capuchin.agent.calls.Heap;
import capuchin.agent.calls.LiveObjects;
import capuchin.hidden.AppInternals;
import capuchin.jvm.Statics;
import capuchin.jvm.VirtualClock;
import capuchin.jvm.hotspot.IdentityHashes;
import capuchin.protocol.CallResult;
import capuchin.protocol.Callback;
import capuchin.protocol.Census;
import capuchin.runtime.intents.Intents;
import capuchin.system.SystemServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lets the agent search the heap and call callbacks. The driver calls its methods. */
record Callbacks(SystemServer system, RunningApp app, Screens screens) {
  private static final long HASH_SEED = 0x9e3779b97f4a7c15L;

  Census census() {
    return hasStarted() ? LiveObjects.of(heap(), screens.targets()) : Census.getDefaultInstance();
  }

  CallResult call(Callback call) {
    if (!hasStarted()) {
      return CallResult.DECLINED;
    }
    Heap heap = heap();
    View target =
        call.hasTarget()
            ? screens.target(call.getTarget().getWindow(), call.getTarget().getNode()).view()
            : null;
    CallResult[] result = {CallResult.DECLINED};
    app.onMainThread(
        () -> {
          Application application = ActivityThread.currentApplication();
          Optional<Intent> intent =
              Intents.withExtras(
                  Extras.bare(call.getIntent(), application.getPackageName()).setComponent(null),
                  call.getIntent(),
                  application.getClassLoader());
          if (intent.isPresent()) {
            CallbackInvoker.Scene scene =
                new CallbackInvoker.Scene(
                    heap, front() == null ? application : front(), target, intent.get());
            new CallbackInvoker(call, scene).call(made -> result[0] = made);
          }
        });
    return result[0];
  }

  private boolean hasStarted() {
    return app != null && app.isAlive() && ActivityThread.currentApplication() != null;
  }

  private Activity front() {
    return ActivityThread.currentActivityThread().getActivity(system.activities.frontToken());
  }

  /** A search of the heap gives objects their hashes, and those must be the same in every run. */
  static void seedHashes() {
    IdentityHashes.seedCurrentThread(HASH_SEED * VirtualClock.uptimeMillis());
  }

  private Heap heap() {
    seedHashes();
    List<Object> roots = new ArrayList<>();
    system.windows.shown().reversed().forEach(window -> roots.add(window.root().getView()));
    roots.add(ActivityThread.currentApplication());
    roots.addAll(AppInternals.services());
    return new Heap(front(), roots, Statics.initialised());
  }
}
