package fixture.refusals;

import android.Manifest;
import android.app.Activity;
import android.app.Dialog;
import android.app.PendingIntent;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.os.Bundle;
import android.telephony.SmsManager;
import android.view.View;
import android.window.OnBackInvokedDispatcher;
import fixture.Bug;
import fixture.Column;
import fixture.Expect;
import java.net.InetAddress;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Does what Android forbids, and checks that it is refused in the same way. */
public final class MainActivity extends Activity {
  private interface Action {
    void run() throws Exception;
  }

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Try", this::tryAll);
    getOnBackInvokedDispatcher()
        .registerOnBackInvokedCallback(
            OnBackInvokedDispatcher.PRIORITY_DEFAULT, () -> Bug.reach("back callback"));
  }

  private void tryAll(View view) {
    refused("NetworkOnMainThreadException", () -> InetAddress.getByName("example.invalid"));
    refused("CalledFromWrongThreadException", () -> onOtherThread(view::requestLayout));
    refused("BadTokenException", () -> new Dialog(getApplicationContext()).show());
    refused(
        "TransactionTooLargeException",
        () -> startActivity(new Intent(this, Inner.class).putExtra("big", new byte[2 << 20])));
    refused("ActivityNotFoundException", () -> startActivity(new Intent("fixture.INNER")));
    refused("ActivityNotFoundException", () -> startActivity(new Intent(this, Activity.class)));
    refused(
        "SecurityException",
        () -> enforceCallingOrSelfPermission(Manifest.permission.CAMERA, null));
    refused(
        "SecurityException",
        () -> registerReceiver(new Silent(), new IntentFilter("fixture.PING")));
    refused("IllegalArgumentException", () -> PendingIntent.getActivity(this, 0, getIntent(), 0));
    refused(
        "SecurityException",
        () ->
            startActivity(
                new Intent()
                    .setClassName("com.android.settings", "com.android.settings.SubSettings")));
    refused(
        "SecurityException",
        () ->
            getSystemService(SmsManager.class)
                .sendTextMessage("5550100", null, "hello", null, null));
    Bug.reach("refusals");
  }

  private static void onOtherThread(Runnable task) throws InterruptedException, ExecutionException {
    FutureTask<Void> future = new FutureTask<>(task, null);
    new Thread(future).start();
    future.get();
  }

  private static void refused(String expected, Action action) {
    Throwable thrown = null;
    try {
      action.run();
    } catch (Exception e) {
      thrown = e;
    }
    while (thrown != null && thrown.getCause() != null) {
      thrown = thrown.getCause();
    }
    Expect.that(
        thrown != null && thrown.getClass().getSimpleName().equals(expected),
        "Android throws " + expected + ", not " + thrown);
  }

  private static final class Silent extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {}
  }
}
