package capuchin.system.services.notifications;

import android.app.ITransientNotification;
import android.app.ITransientNotificationCallback;
import android.os.Binder;
import android.os.IBinder;
import android.text.TextUtils;
import android.view.View;
import android.view.ViewGroup;
import android.widget.TextView;
import android.widget.Toast;
import capuchin.hidden.Reflect;
import capuchin.system.process.Timers;
import capuchin.system.services.Callbacks;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shows toasts one after another. The system draws a text toast, so it is in no window here. */
public final class Toasts {
  private static final int MAX_QUEUED = 5;
  private static final Duration SHORT = Duration.ofMillis(2000);
  private static final Duration LONG = Duration.ofMillis(3500);

  private record Entry(IBinder token, int length, Callbacks.Call show, Callbacks.Call hide) {}

  private final Callbacks callbacks;
  private final List<String> texts = new ArrayList<>();

  /** The first is on the screen. */
  private final Deque<Entry> queue = new ArrayDeque<>();

  private Timers.Timer timeout;

  public Toasts(Callbacks callbacks) {
    this.callbacks = callbacks;
    callbacks.onProcessDeath(queue::clear);
  }

  /** The texts of the toasts that the app asked for since the last call. */
  public List<String> drain() {
    List<String> drained = List.copyOf(texts);
    texts.clear();
    return drained;
  }

  boolean addText(
      IBinder token, CharSequence text, int length, ITransientNotificationCallback listener) {
    if (text == null) {
      return false;
    }
    texts.add(text.toString());
    var told = listener != null ? listener : new ITransientNotificationCallback.Default();
    return add(new Entry(token, length, told::onToastShown, told::onToastHidden));
  }

  boolean addCustom(IBinder token, ITransientNotification toast, int length) {
    String text = textsIn(Reflect.call(toast, "getNextView")).collect(Collectors.joining(" "));
    if (!text.isEmpty()) {
      texts.add(text);
    }
    return add(new Entry(token, length, () -> toast.show(new Binder()), toast::hide));
  }

  void cancel(IBinder token) {
    if (!queue.isEmpty() && queue.peek().token() == token) {
      callbacks.cancel(timeout);
      callbacks.post(queue.remove().hide());
      showFirst();
    } else {
      queue.removeIf(entry -> entry.token() == token);
    }
  }

  private boolean add(Entry toast) {
    if (queue.stream().anyMatch(entry -> entry.token() == toast.token())) {
      return true;
    }
    if (queue.size() >= MAX_QUEUED) {
      return false;
    }
    queue.add(toast);
    if (queue.size() == 1) {
      showFirst();
    }
    return true;
  }

  private void showFirst() {
    Entry first = queue.peek();
    if (first != null) {
      callbacks.post(first.show());
      timeout =
          callbacks.after(
              first.length() == Toast.LENGTH_LONG ? LONG : SHORT, () -> cancel(first.token()));
    }
  }

  private static Stream<String> textsIn(View view) {
    if (view instanceof ViewGroup group) {
      return IntStream.range(0, group.getChildCount())
          .mapToObj(group::getChildAt)
          .flatMap(Toasts::textsIn);
    }
    return view instanceof TextView label && !TextUtils.isEmpty(label.getText())
        ? Stream.of(label.getText().toString())
        : Stream.empty();
  }
}
