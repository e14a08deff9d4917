package fixture.blame;

import android.content.Context;
import android.content.pm.PackageManager;
import android.os.Handler;
import android.os.HandlerThread;
import android.os.Looper;
import android.os.Message;
import java.util.ArrayList;
import java.util.List;

/** Works as Play services' clients with tasks do: it looks for them on a thread of its own. */
final class Locator implements Handler.Callback {
  interface Listener {
    void onPlace(String place);
  }

  interface OnEnd {
    void onEnd(Task task);
  }

  static final class Task {
    private final List<Listener> listeners = new ArrayList<>();
    private final List<OnEnd> ends = new ArrayList<>();
    private String place;

    Task onSuccess(Listener listener) {
      listeners.add(listener);
      return this;
    }

    Task onEnd(OnEnd listener) {
      ends.add(listener);
      return this;
    }

    boolean isSuccessful() {
      return place != null;
    }

    void end(String found) {
      place = found;
      for (Listener listener : listeners) {
        if (isSuccessful()) {
          listener.onPlace(place);
        }
      }
      for (OnEnd listener : ends) {
        listener.onEnd(this);
      }
    }
  }

  private static final class Request {
    private final Task task = new Task();
  }

  private final Context context;
  private final Handler handler;

  Locator(Context context) {
    this.context = context;
    HandlerThread thread = new HandlerThread("locator");
    thread.start();
    handler = new Handler(thread.getLooper(), this);
  }

  Task locate() {
    Request request = new Request();
    send(request);
    return request.task;
  }

  void follow(Listener listener) {
    Request request = new Request();
    request.task.onSuccess(listener);
    send(request);
  }

  /** It asks no service. */
  Task recall(String place) {
    Task task = new Task();
    endLater(task, place);
    return task;
  }

  private void send(Request request) {
    handler.sendMessage(handler.obtainMessage(0, request));
  }

  private static void endLater(Task task, String place) {
    new Handler(Looper.getMainLooper()).post(() -> task.end(place));
  }

  @Override
  public boolean handleMessage(Message message) {
    Task task = ((Request) message.obj).task;
    try {
      MapView.sharedUser(context, "com.google.android.gms");
      endLater(task, "Greenwich");
    } catch (PackageManager.NameNotFoundException e) {
      endLater(task, null);
    }
    return true;
  }
}
