package fixture.liveobject;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import android.widget.Button;
import fixture.Bug;
import fixture.Column;
import library.Pager;

/** Its bug needs the very button that it keeps hidden. */
public final class MainActivity extends Activity implements View.OnClickListener, Pager.Listener {
  private static final int RETRY = 4711;

  private Button retry;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    column.button("Send", this);
    retry = column.button("Retry", this);
    retry.setId(RETRY);
    retry.setVisibility(View.GONE);
    column.add(getLayoutInflater().inflate(R.layout.help, null));
  }

  public void showHelp(View view) {
    Pager.turn(this);
  }

  @Override
  public void turned(int page) {}

  @Override
  public void neverTold() {}

  @Override
  public void onClick(View view) {
    if (view.getId() == RETRY && view == retry) {
      Bug.reach("hidden button");
    }
  }
}
