package capuchin.system.process;

import android.app.IApplicationThread;
import android.app.servertransaction.ClientTransaction;
import android.app.servertransaction.ClientTransactionItem;
import android.os.RemoteException;
import capuchin.system.binder.ByName;
import java.util.ArrayList;
import java.util.List;

/**
 * The system's proxy for the app's {@code IApplicationThread}. Every call only posts a message
 * there.
 */
public final class AppThreadProxy {
  /** A call to the app. */
  public interface Call {
    void on(IApplicationThread app) throws RemoteException;
  }

  private final List<Call> waiting = new ArrayList<>();
  private IApplicationThread thread;

  /** A process has started: it gets {@code first}, then all that waited for it. */
  public void attach(IApplicationThread app, Call first) {
    thread = app;
    send(first);
    waiting.forEach(this::send);
    waiting.clear();
  }

  public void detach() {
    thread = null;
    waiting.clear();
  }

  public void send(Call call) {
    if (thread == null) {
      waiting.add(call);
      return;
    }
    try {
      call.on(thread);
    } catch (RemoteException e) {
      throw new IllegalStateException("a call within one JVM failed", e);
    }
  }

  /** Sends the items as one transaction, leaving out those that are null. */
  public void transact(ClientTransactionItem... items) {
    send(
        app -> {
          ClientTransaction transaction = transactionFor(app);
          for (ClientTransactionItem item : items) {
            if (item != null) {
              transaction.addTransactionItem(item);
            }
          }
          app.scheduleTransaction(transaction);
        });
  }

  @ByName
  private static native ClientTransaction transactionFor(IApplicationThread client);
}
