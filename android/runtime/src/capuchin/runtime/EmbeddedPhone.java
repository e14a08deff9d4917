package capuchin.runtime;

import android.content.ComponentName;
import android.content.Intent;
import capuchin.jvm.Limits;
import capuchin.jvm.Phone;
import capuchin.jvm.Probes;
import capuchin.jvm.VirtualClock;
import capuchin.protocol.Act;
import capuchin.protocol.Boot;
import capuchin.protocol.Launch;
import capuchin.protocol.Limit;
import capuchin.protocol.Response;
import capuchin.protocol.Settle;
import capuchin.runtime.linked.Zygote;
import capuchin.runtime.shadows.ShadowParcel;
import capuchin.system.SystemServer;
import capuchin.system.binder.NullAnswers;
import capuchin.system.packages.InstalledApp;
import capuchin.system.process.Storage;
import capuchin.system.windows.Screen;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** A phone with one app installed. It answers the engine's requests. */
final class EmbeddedPhone {
  private final Screen screen;
  private final Storage storage;
  private final InstalledApp installed;
  private final AppClasses classes;
  private final NativeMemory memory = new NativeMemory();
  private SystemServer system;

  /** Null while the app has no process. */
  private RunningApp app;

  private long seed;

  EmbeddedPhone(Boot boot, Path image) throws IOException {
    Locale locale = Locale.forLanguageTag(boot.getLocale());
    Locale.setDefault(locale);
    Path apk = Path.of(boot.getApk());
    HostAndroid.boot(image, apk, boot.getDensity());
    Probes.map(Path.of(boot.getCoverage()));
    screen =
        new Screen(
            boot.getWidth(),
            boot.getHeight(),
            boot.getDensity(),
            new Screen.Settings(locale, false, 1, false),
            false);
    storage = new Storage(Path.of(boot.getRoot()));
    installed = new InstalledApp(apk, storage, image.resolve("compat-changes.txt"));
    Phone.allowNetwork(boot.getAllowNetwork());
    Phone.setTargetSdk(installed.targetSdk());
    classes = new AppClasses(apk, Path.of(boot.getClasses()));
    Zygote.finishBoot();
    reinstall(0);
  }

  Response launch(Launch launch) {
    if (launch.getFresh()) {
      endProcess();
      reinstall(launch.getSeed());
    }
    if (app == null) {
      app = new RunningApp(system, classes.forNewProcess(), seed++);
    }
    ComponentName name = new ComponentName(installed.packageName(), launch.getComponent());
    switch (launch.getKind()) {
      case SERVICE -> system.services.start(new Intent().setComponent(name), null);
      case RECEIVER -> system.broadcasts.send(new Intent().setComponent(name));
      default -> system.activities.launch(name);
    }
    app.settle(launch.getSettle());
    return observe();
  }

  Response act(Act act) {
    for (int i = 0; i < act.getInputsCount() && app != null && app.isAlive(); i++) {
      if (i > 0) {
        app.settle(Settle.getDefaultInstance());
      }
      new Inputs(system, app).play(act.getInputs(i));
    }
    if (app != null) {
      app.settle(act.getSettle());
    }
    return observe();
  }

  Response capture() {
    Response.Builder response = Response.newBuilder();
    return answer(response, () -> response.setPicture(Screenshots.take(system.windows)));
  }

  private Response observe() {
    Response.Builder response = Response.newBuilder();
    return answer(response, () -> response.setScreen(Screens.describe(system)));
  }

  /** {@code look} reads views, so it runs on the main thread; if that is gone, there are none. */
  private Response answer(Response.Builder response, Runnable look) {
    if (app != null) {
      app.onMainThread(look);
      if (!app.isAlive()) {
        app.crash().ifPresent(response::setCrash);
        endProcess();
      }
    }
    if (app == null) {
      look.run();
    }
    memory.collectIfGrown();
    NullAnswers.forget();
    Limits.drain()
        .forEach(
            (what, count) -> response.addLimits(Limit.newBuilder().setWhat(what).setCount(count)));
    return response.setUptimeMillis(VirtualClock.uptimeMillis()).build();
  }

  private void endProcess() {
    if (app != null) {
      app.kill();
      app = null;
    }
  }

  private void reinstall(long newSeed) {
    seed = newSeed;
    VirtualClock.reset();
    ShadowParcel.forgetAll();
    storage.wipe(installed.packageName());
    system = new SystemServer(installed, screen, storage);
  }
}
