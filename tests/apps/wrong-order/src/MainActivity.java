package fixture.wrongorder;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import fixture.Bug;
import fixture.Column;

/** It takes for granted that memory runs short only once the cache has been loaded. */
public final class MainActivity extends Activity implements View.OnClickListener {
  private StringBuilder cache;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Load", this);
  }

  @Override
  public void onClick(View view) {
    cache = new StringBuilder("loaded");
  }

  @Override
  @SuppressWarnings("deprecation") // Apps still override it.
  public void onLowMemory() {
    super.onLowMemory();
    if (cache == null) {
      Bug.reach("no cache");
    }
  }
}
