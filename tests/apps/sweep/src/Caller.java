package fixture.sweep;

import android.os.Handler;
import android.os.HandlerThread;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Makes calls on a thread with a Looper, and leaves that behind if one does not return. */
final class Caller {
  private static final long PATIENCE_MILLIS = 100;

  private Handler handler = start();

  Object call(Callable<Object> call) throws ExecutionException, TimeoutException {
    FutureTask<Object> task = new FutureTask<>(call);
    handler.post(task);
    try {
      return task.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      handler = start();
      throw e;
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private static Handler start() {
    HandlerThread thread = new HandlerThread("caller");
    thread.start();
    return new Handler(thread.getLooper());
  }
}
