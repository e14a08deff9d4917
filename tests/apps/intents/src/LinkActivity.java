package fixture.intents;

import android.app.Activity;
import android.net.Uri;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;

/** Its bug needs a link with two parameters, one of which must be solved for. */
public final class LinkActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).label("Order");
    Uri link = getIntent().getData();
    if (link != null
        && link.isHierarchical()
        && "a b&c".equals(link.getQueryParameter("tab"))
        && getIntent().getIntExtra("count", 0) * 3 + 1 == 1000) {
      Bug.reach("link");
    }
  }
}
