package capuchin.runtime;

import android.content.ComponentName;
import android.content.Intent;
import android.graphics.Bitmap;
import capuchin.jvm.AppHeap;
import capuchin.jvm.Comparisons;
import capuchin.jvm.Internet;
import capuchin.jvm.Phone;
import capuchin.jvm.Probes;
import capuchin.jvm.VirtualClock;
import capuchin.jvm.libcore.ProcFiles;
import capuchin.jvm.limits.Limits;
import capuchin.jvm.net.Pins;
import capuchin.jvm.parsers.Hints;
import capuchin.protocol.Act;
import capuchin.protocol.Boot;
import capuchin.protocol.CallResult;
import capuchin.protocol.Capture;
import capuchin.protocol.Comparison;
import capuchin.protocol.Crash;
import capuchin.protocol.Input;
import capuchin.protocol.Launch;
import capuchin.protocol.Limit;
import capuchin.protocol.PlacedFile;
import capuchin.protocol.Record;
import capuchin.protocol.Relay;
import capuchin.protocol.Response;
import capuchin.runtime.answers.HintMessages;
import capuchin.runtime.crypto.Authorities;
import capuchin.runtime.guests.Guests;
import capuchin.runtime.guests.Host;
import capuchin.runtime.intents.Intents;
import capuchin.runtime.linked.Zygote;
import capuchin.runtime.media.camera.CameraService;
import capuchin.runtime.shadows.content.ShadowIntent;
import capuchin.runtime.shadows.os.PendingWork;
import capuchin.runtime.shadows.os.ShadowParcel;
import capuchin.runtime.trace.Tracing;
import capuchin.runtime.writes.Writes;
import capuchin.system.SystemServer;
import capuchin.system.binder.UnansweredCalls;
import capuchin.system.packages.InstalledApp;
import capuchin.system.process.AppIdentity;
import capuchin.system.process.Storage;
import capuchin.system.windows.Screen;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A phone with one app installed. It answers the engine's requests. */
final class EmbeddedPhone implements Host {
  private final Boot boot;
  private final Internet internet;
  private final Screens screens = new Screens();
  private final Storage storage;
  private final InstalledApp installed;
  private final AppClasses classes;
  private final Tracing tracing;
  private final NativeMemory memory = new NativeMemory();
  private SystemServer system;

  /** Null while the app has no process. */
  private RunningApp app;

  private long seed;

  /** Null until the engine has this phone stand in for a real one. */
  private Guests guests;

  /** That has yet to be told to the engine. */
  private Crash crash;

  /** A thread of an ended process is left. Only the engine's next worker can run the app. */
  private boolean stuck;

  private boolean harmed;

  EmbeddedPhone(Boot boot, Path image, Internet internet) throws IOException {
    Locale.setDefault(Locale.US);
    this.boot = boot;
    List<Path> apks =
        Stream.concat(Stream.of(boot.getApk()), boot.getSplitsList().stream())
            .map(Path::of)
            .toList();
    this.internet = boot.hasInternet() ? internet : null;
    if (boot.hasInternet()) {
      Authorities.add(image, boot.getInternet(), Path.of(boot.getRoot(), "mnt/cacerts"));
    }
    HostAndroid.boot(image, apks, boot.getDensity());
    Probes.map(Path.of(boot.getCoverage()));
    storage = new Storage(Path.of(boot.getRoot()));
    // The parser asks for services, which the framework would keep for every process.
    Zygote.finishBoot();
    installed = new InstalledApp(apks, storage, image.resolve("compat-changes.txt"));
    ProcFiles.describe(
        new ProcFiles.Process(
            installed.packageName(),
            AppIdentity.PID,
            AppIdentity.UID,
            storage.root().resolve("data/misc/proc")));
    Phone.allowNetwork(boot.getAllowNetwork());
    Phone.setAllowedHosts(boot.getAllowedHostsList());
    Phone.setTargetSdk(installed.targetSdk());
    AppHeap.setLarge(installed.hasLargeHeap());
    classes = new AppClasses(apks, Path.of(boot.getClasses()), installed.getsApacheHttp());
    tracing = new Tracing(classes);
    Zygote.restore();
    reinstall(0, boot.getPhone());
  }

  Response launch(Launch launch) {
    if (launch.getFresh()) {
      endProcess();
      if (stuck) {
        return Response.newBuilder().setWornOut(true).setDeclined(true).build();
      }
      reinstall(launch.getSeed(), launch.getPhone());
    }
    if (launch.getComponent().isEmpty()) {
      return observe(Response.newBuilder());
    }
    ensureProcess();
    PendingWork.begin();
    ComponentName name = new ComponentName(installed.packageName(), launch.getComponent());
    switch (launch.getKind()) {
      case SERVICE -> system.services.start(new Intent().setComponent(name), null);
      case RECEIVER -> system.broadcasts.send(new Intent().setComponent(name));
      default -> system.activities.launch(name);
    }
    app.settle(launch.getSettle());
    return observe(Response.newBuilder());
  }

  Response act(Act act) {
    act.getInputsList().forEach(this::administer);
    if (act.getInputsList().stream().anyMatch(EmbeddedPhone::startsProcess)) {
      ensureProcess();
    }
    Response.Builder response = Response.newBuilder();
    if (!act.hasWatch()) {
      return observe(response.setCallResult(play(act)));
    }
    tracing.begin(act.getWatch().getEvent());
    Writes writes = act.getWatch().getWrites() && app != null ? stateBefore() : null;
    AppHeap.setEnforced(writes == null);
    response.setCallResult(play(act));
    AppHeap.setEnforced(true);
    Record.Builder record = tracing.end();
    if (writes != null) {
      record.addAllWrites(app.isAlive() ? writes.sinceThen() : List.of("the process"));
    }
    return observe(response.setRecord(record));
  }

  /** These need no process. */
  private void administer(Input input) {
    if (input.hasPermissions()) {
      system.permissions.decide(
          input.getPermissions().getGrantedList(), input.getPermissions().getDeniedList());
    } else if (input.hasForceStop()) {
      endProcess();
      system.activities.forgetAll();
      system.services.cancelRestarts();
    } else if (input.hasConfigure() && app == null) {
      play(input);
    }
  }

  Response relay(Relay relay) throws IOException {
    if (guests == null) {
      guests = new Guests(this);
    }
    return observe(Response.newBuilder().setRelayed(guests.answer(relay)));
  }

  @Override
  public SystemServer system() {
    return system;
  }

  @Override
  public void play(Input input) {
    if (app != null || input.hasConfigure()) {
      new InputPlayer(system, app, screens, tracing).play(input);
    }
  }

  @Override
  public void pass(Duration time) {
    if (app != null) {
      app.pass(time);
      reap();
    }
  }

  @Override
  public void onMainThread(Runnable task) {
    if (app != null) {
      app.onMainThread(task);
      reap();
    }
  }

  @Override
  public Bitmap screenshot() {
    Bitmap[] bitmap = new Bitmap[1];
    lookAtViews(() -> bitmap[0] = Screenshots.compose(system.windows));
    return bitmap[0];
  }

  private void reap() {
    if (app.isAlive()) {
      return;
    }
    crash = app.crash().orElse(crash);
    if (guests != null) {
      app.crash().ifPresent(guests::tellOf);
    }
    endProcess();
  }

  private Writes stateBefore() {
    Callbacks.seedHashes();
    List<Object> roots = new ArrayList<>(List.of(system));
    // What services keep counts, but not that one is made at its first use.
    roots.addAll(system.registry.made());
    system.windows.shown().forEach(window -> roots.add(window.root().getView()));
    String name = installed.packageName();
    return new Writes(
        roots,
        List.of(storage.dataOf(name), storage.deviceProtectedDataOf(name), storage.shared()));
  }

  private CallResult play(Act act) {
    PendingWork.begin();
    boolean calls = act.getInputsList().stream().anyMatch(Input::hasCallback);
    if (calls) {
      Probes.keepApart(true);
    }
    CallResult called = calls ? CallResult.DECLINED : CallResult.MADE;
    for (int i = 0; i < act.getInputsCount() && app != null && app.isAlive(); i++) {
      if (i > 0) {
        app.settle(act.getBetween());
      }
      Input input = act.getInputs(i);
      if (input.hasCallback()) {
        called = new Callbacks(system, app, screens).call(input.getCallback());
      } else if (!input.hasPermissions()) {
        play(input);
      }
    }
    if (app != null) {
      app.settle(act.getSettle());
    }
    return called;
  }

  Response takeCensus() {
    return Response.newBuilder().setCensus(new Callbacks(system, app, screens).census()).build();
  }

  Response capture(Capture capture) {
    Response.Builder response = Response.newBuilder();
    return answer(response, () -> response.setPicture(Screenshots.take(system.windows, capture)));
  }

  private Response observe(Response.Builder response) {
    PendingWork.millis().ifPresent(response::setPendingMillis);
    response.setConsultedNetwork(system.systemServices.drainNetworkConsulted());
    response.setConsultedRinger(system.systemServices.ringer().drainConsulted());
    response.setBusy(app != null && app.drainBusy());
    response.setBarredActivity(system.activities.drainBarred());
    system.activities.drainStarts().forEach(intent -> response.addSent(Intents.describe(intent)));
    response.addAllMissed(ShadowIntent.drainMissed());
    for (Comparisons.Seen seen : Comparisons.drain()) {
      response.addComparisons(
          Comparison.newBuilder()
              .setTyped(seen.typed())
              .setOther(seen.other())
              .setNumeric(seen.numeric()));
    }
    response.setScreen(Screens.home(system));
    return answer(response, () -> response.setScreen(screens.describe(system)));
  }

  private static boolean startsProcess(Input input) {
    return input.hasSendIntent() || input.hasTapNotification();
  }

  private void ensureProcess() {
    if (stuck) {
      throw new IllegalStateException("a thread of the app could not be stopped");
    }
    if (app == null) {
      system.services.restart();
      app = new RunningApp(system, classes.forNewProcess(), seed++);
    }
  }

  /** On the main thread; if that is gone, there are none. */
  private void lookAtViews(Runnable look) {
    onMainThread(look);
    if (app == null && !stuck) {
      look.run();
    }
  }

  private Response answer(Response.Builder response, Runnable look) {
    lookAtViews(look);
    if (crash != null) {
      response.setCrash(crash);
      crash = null;
    }
    response.addAllViolations(Violations.drain());
    response.addAllParseHints(HintMessages.drain()).setStamp(Probes.stamp());
    memory.collectIfGrown(response.hasCrash() || app == null && response.getViolationsCount() > 0);
    UnansweredCalls.drain()
        .forEach(
            (what, count) ->
                response.addUnanswered(Limit.newBuilder().setWhat(what).setCount(count)));
    Limits.drain()
        .forEach(
            (what, count) -> response.addLimits(Limit.newBuilder().setWhat(what).setCount(count)));
    return response
        .setWornOut(stuck || harmed || memory.isWornOut())
        .setUptimeMillis(VirtualClock.uptimeMillis())
        .build();
  }

  private void endProcess() {
    if (app != null) {
      stuck = !app.kill();
      harmed |= app.hasHarmedJvm();
      app = null;
      screens.forget();
    }
  }

  private void reinstall(long newSeed, capuchin.protocol.Phone phone) {
    Comparisons.forget();
    Hints.forget();
    Pins.forget();
    Phone.setInternet(phone.getSimulatedInternet() ? internet : null);
    Phone.setStartsOffline(phone.getStartsOffline());
    Violations.drain(); // an earlier install's are not this one's
    tracing.restart();
    Probes.keepApart(false);
    seed = newSeed;
    VirtualClock.reset();
    ShadowParcel.forgetAll();
    storage.wipe(installed.packageName());
    for (PlacedFile file : boot.getFilesList()) {
      storage.place(Path.of(file.getSource()), file.getTarget());
    }
    Screen.Settings settings =
        new Screen.Settings(Locale.forLanguageTag(phone.getLocale()), phone.getDark(), 1, false);
    Screen screen =
        new Screen(phone.getWidth(), phone.getHeight(), boot.getDensity(), settings, false);
    system = new SystemServer(installed, screen, storage);
    CameraService.addTo(system);
    system.permissions.decide(phone.getGrantedList(), phone.getDeniedList());
    system.activities.bar(boot.getBarredActivitiesList());
  }
}
