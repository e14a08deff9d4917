package fixture.refusals;

import android.app.Activity;

/** It is not exported. */
public final class Inner extends Activity {}
