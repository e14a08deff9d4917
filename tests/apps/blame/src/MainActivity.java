package fixture.blame;

import android.app.Activity;
import android.os.Bundle;
import android.widget.LinearLayout;
import fixture.Column;

/** Every button crashes, and most do so only because of what the runtime has given. */
public final class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Column column = new Column(this);
    LinearLayout layout = (LinearLayout) column.label("Blame").getParent();
    new Withheld(this, column);
    new MadeUp(this, column);
    new Awaited(this, column);
    for (int i = 0; i < layout.getChildCount(); i++) {
      layout.getChildAt(i).setLayoutParams(new LinearLayout.LayoutParams(-1, 0, 1));
    }
  }
}
