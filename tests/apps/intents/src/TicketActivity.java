package fixture.intents;

import android.app.Activity;
import android.graphics.Bitmap;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;
import java.io.Serializable;

/** Its bug needs an object of the app's, in a nested bundle, and one that has native memory. */
public final class TicketActivity extends Activity {
  static final class Ticket implements Serializable {
    private static final long serialVersionUID = 1;
    int seat;

    Ticket(String holder) {
      seat = holder.length();
    }
  }

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).label("Ticket");
    Bundle trip = getIntent().getBundleExtra("trip");
    Serializable given = trip == null ? null : trip.getSerializable("ticket", Ticket.class);
    Bitmap photo = getIntent().getParcelableExtra("photo", Bitmap.class);
    if (given instanceof Ticket && ((Ticket) given).seat == 42 && photo != null) {
      photo.getPixel(0, 0);
      Bug.reach("object");
    }
  }
}
