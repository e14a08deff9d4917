package capuchin.phone;

import android.app.Activity;
import android.app.Application;
import android.content.Intent;
import android.graphics.Rect;
import android.view.View;
import capuchin.agent.DirectCalls;
import capuchin.agent.Target;
import capuchin.agent.TreeReader;
import capuchin.agent.calls.CallbackInvoker;
import capuchin.agent.calls.Extras;
import capuchin.agent.calls.Heap;
import capuchin.agent.calls.LiveObjects;
import capuchin.hidden.AppInternals;
import capuchin.jvm.limits.LimitKind;
import capuchin.protocol.CallResult;
import capuchin.protocol.Callback;
import capuchin.protocol.Input;
import capuchin.protocol.Limit;
import capuchin.protocol.Request;
import capuchin.protocol.Response;
import capuchin.protocol.Screen;
import capuchin.protocol.SendIntent;
import capuchin.protocol.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Answers the requests that the agent knows, on the app's main thread: TakeCensus, and an Act with
 * approximate actions, callbacks and forced intents. An Act without inputs reads the screen. What
 * the app throws comes through, and ends its process.
 */
public final class AgentSession {
  private final List<List<Target>> targets = new ArrayList<>();
  private Response.Builder response;

  public Response answer(Request request) {
    response = Response.newBuilder();
    if (request.getAct().getInputsCount() == 0) {
      response.setScreen(look());
    }
    if (request.hasTakeCensus()) {
      response.setCensus(LiveObjects.of(heap(), targets));
    }
    request.getAct().getInputsList().forEach(this::play);
    return response.build();
  }

  private void play(Input input) {
    if (input.hasDirect()) {
      DirectCalls.perform(input.getDirect(), targets);
    } else if (input.hasCallback()) {
      call(input.getCallback());
    } else if (input.hasSendIntent()) {
      send(input.getSendIntent());
    } else {
      response.setFailure("an input that the agent does not know");
    }
  }

  private Screen look() {
    targets.clear();
    Screen.Builder screen = Screen.newBuilder();
    for (View root : AppInternals.windows()) {
      if (root.getWindowVisibility() != View.VISIBLE) {
        continue;
      }
      int[] corner = new int[2];
      root.getLocationOnScreen(corner);
      Rect frame =
          new Rect(corner[0], corner[1], corner[0] + root.getWidth(), corner[1] + root.getHeight());
      Window.Builder window = Window.newBuilder();
      targets.add(
          new TreeReader(window, frame, view -> limit(LimitKind.VIRTUAL_VIEWS, view)).read(root));
      screen.addWindows(window);
    }
    return screen.build();
  }

  private void call(Callback call) {
    Activity front = AppInternals.resumedActivity();
    View target =
        call.hasTarget()
            ? targets.get(call.getTarget().getWindow()).get(call.getTarget().getNode()).view()
            : null;
    response.setCallResult(CallResult.DECLINED);
    intentOf(call.getIntent())
        .ifPresent(
            intent ->
                new CallbackInvoker(
                        call,
                        new CallbackInvoker.Scene(
                            heap(),
                            front == null ? AppInternals.application() : front,
                            target,
                            intent.setComponent(null)))
                    .call(response::setCallResult));
  }

  private void send(SendIntent described) {
    Application app = AppInternals.application();
    Activity front = AppInternals.resumedActivity();
    intentOf(described)
        .ifPresent(
            intent -> {
              if (described.getRecipient() == SendIntent.Recipient.RECEIVER) {
                app.sendBroadcast(intent);
              } else if (described.getRecipient() == SendIntent.Recipient.SERVICE) {
                app.startService(intent);
              } else if (front != null) {
                front.startActivity(intent);
              } else {
                app.startActivity(intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
              }
            });
  }

  private Optional<Intent> intentOf(SendIntent described) {
    Application app = AppInternals.application();
    Optional<Intent> intent =
        new Extras(app.getClassLoader())
            .addTo(Extras.bare(described, app.getPackageName()), described);
    if (!intent.isPresent()) {
      limit(LimitKind.INTENT_EXTRAS, "");
    }
    return intent;
  }

  /**
   * A phone does not tell which classes are initialised, so only the application's statics count.
   */
  private static Heap heap() {
    List<Object> roots = new ArrayList<>(AppInternals.windows());
    Collections.reverse(roots);
    roots.add(AppInternals.application());
    roots.addAll(AppInternals.services());
    return new Heap(
        AppInternals.resumedActivity(),
        roots,
        Collections.singletonList(AppInternals.application().getClass()));
  }

  private void limit(LimitKind kind, String detail) {
    response.addLimits(Limit.newBuilder().setWhat(kind.text(detail)).setCount(1));
  }
}
