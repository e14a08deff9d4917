package capuchin.system.apps;

import android.app.Activity;
import android.content.Intent;
import capuchin.system.components.Core;

/** What the phone's other apps give back when a person goes through with a request. */
public final class Answers {
  /** An activity's result. {@code data} may be null. */
  public record Answer(int resultCode, Intent data) {}

  public Answers(Core core) {}

  /** Most apps set no result, which reaches the caller as a cancellation. */
  public Answer accept(Intent request) {
    return new Answer(Activity.RESULT_CANCELED, null);
  }
}
