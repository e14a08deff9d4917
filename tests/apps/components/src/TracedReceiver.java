package fixture.components;

import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import fixture.Trace;

/** Reports a broadcast, and adds to the result of an ordered one. */
public final class TracedReceiver extends BroadcastReceiver {
  private final String name;

  public TracedReceiver() {
    this("manifest");
  }

  TracedReceiver(String name) {
    this.name = name;
  }

  @Override
  public void onReceive(Context context, Intent intent) {
    Trace.add(name + " " + getResultData());
    if (isOrderedBroadcast()) {
      setResultData(getResultData() + "+");
    }
  }
}
