package capuchin.system.activities;

import android.app.ResultInfo;
import android.app.servertransaction.ActivityConfigurationChangeItem;
import android.app.servertransaction.ActivityRelaunchItem;
import android.app.servertransaction.ActivityResultItem;
import android.app.servertransaction.ConfigurationChangeItem;
import android.app.servertransaction.DestroyActivityItem;
import android.app.servertransaction.LaunchActivityItem;
import android.app.servertransaction.NewIntentItem;
import android.app.servertransaction.PauseActivityItem;
import android.app.servertransaction.ResumeActivityItem;
import android.app.servertransaction.StartActivityItem;
import android.app.servertransaction.StopActivityItem;
import android.app.servertransaction.TopResumedActivityChangeItem;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Bundle;
import android.os.IBinder;
import android.util.MergedConfiguration;
import android.window.ActivityWindowInfo;
import capuchin.system.binder.ByName;
import com.android.internal.content.ReferrerIntent;
import java.util.List;

/** Makes the items by which the system tells an activity what to do. */
final class Transactions {
  private Transactions() {}

  @ByName
  static native LaunchActivityItem launch(
      IBinder activityToken,
      Intent intent,
      int ident,
      ActivityInfo info,
      Configuration curConfig,
      Configuration overrideConfig,
      String referrer,
      int procState,
      Bundle state,
      List<ResultInfo> pendingResults,
      List<ReferrerIntent> pendingNewIntents,
      boolean isForward,
      IBinder assistToken,
      IBinder shareableActivityToken,
      IBinder initialCallerInfoAccessToken,
      ActivityWindowInfo activityWindowInfo);

  @ByName
  static native ActivityRelaunchItem relaunch(
      IBinder activityToken,
      List<ResultInfo> pendingResults,
      List<ReferrerIntent> pendingNewIntents,
      int configChanges,
      MergedConfiguration config,
      ActivityWindowInfo activityWindowInfo);

  @ByName
  static native StartActivityItem start(IBinder activityToken);

  @ByName
  static native ResumeActivityItem resume(IBinder activityToken, boolean isForward);

  @ByName
  static native TopResumedActivityChangeItem setTop(IBinder activityToken, boolean onTop);

  @ByName
  static native PauseActivityItem pause(
      IBinder activityToken, boolean finished, boolean userLeaving);

  /** The activity does not report back. */
  @ByName
  static native PauseActivityItem stayPaused(IBinder activityToken);

  @ByName
  static native StopActivityItem stop(IBinder activityToken);

  @ByName
  static native DestroyActivityItem destroy(IBinder activityToken, boolean finished);

  @ByName
  static native ActivityResultItem results(IBinder activityToken, List<ResultInfo> resultInfoList);

  @ByName
  static native NewIntentItem newIntents(
      IBinder activityToken, List<ReferrerIntent> intents, boolean resume);

  @ByName
  static native ConfigurationChangeItem configureProcess(Configuration config);

  @ByName
  static native ActivityConfigurationChangeItem configure(
      IBinder activityToken, Configuration config, ActivityWindowInfo activityWindowInfo);
}
