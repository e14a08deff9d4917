package fixture.blame;

import android.app.Activity;
import fixture.Column;

/** Uses the results of tasks that have failed. Its last button crashes on a phone too. */
final class Awaited implements Locator.Listener {
  private String located;
  private String ended;
  private String followed;
  private String recalled;

  Awaited(Activity activity, Column column) {
    Locator locator = new Locator(activity);
    locator.recall("home").onSuccess(activity::setTitle);
    locator
        .locate()
        .onEnd(
            new Locator.OnEnd() {
              @Override
              public void onEnd(Locator.Task task) {
                if (task.isSuccessful()) {
                  ended = "there";
                }
              }
            })
        .onSuccess(
            new Locator.Listener() {
              @Override
              public void onPlace(String place) {
                located = place;
              }
            });
    locator.follow(this);
    locator
        .recall(null)
        .onSuccess(
            new Locator.Listener() {
              @Override
              public void onPlace(String place) {
                recalled = place;
              }
            });
    column.button("Located", it -> located.trim());
    column.button("Ended", it -> ended.trim());
    column.button("Followed", it -> followed.trim());
    column.button("Recalled", it -> recalled.trim());
  }

  @Override
  public void onPlace(String place) {
    followed = place;
  }
}
