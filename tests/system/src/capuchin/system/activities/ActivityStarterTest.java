package capuchin.system.activities;

import static android.app.ActivityManager.START_DELIVERED_TO_TOP;
import static android.app.ActivityManager.START_FORWARD_AND_REQUEST_CONFLICT;
import static android.app.ActivityManager.START_SUCCESS;
import static android.app.ActivityManager.START_TASK_TO_FRONT;
import static android.content.Intent.FLAG_ACTIVITY_CLEAR_TASK;
import static android.content.Intent.FLAG_ACTIVITY_CLEAR_TOP;
import static android.content.Intent.FLAG_ACTIVITY_FORWARD_RESULT;
import static android.content.Intent.FLAG_ACTIVITY_MULTIPLE_TASK;
import static android.content.Intent.FLAG_ACTIVITY_NEW_TASK;
import static android.content.Intent.FLAG_ACTIVITY_REORDER_TO_FRONT;
import static android.content.Intent.FLAG_ACTIVITY_SINGLE_TOP;
import static android.content.pm.ActivityInfo.LAUNCH_SINGLE_INSTANCE;
import static android.content.pm.ActivityInfo.LAUNCH_SINGLE_TASK;
import static android.content.pm.ActivityInfo.LAUNCH_SINGLE_TOP;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;

import android.app.Activity;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import capuchin.system.FrameworkCase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.Test;

/** Launch modes, intent flags and tasks. Each activity's name is one letter. */
public final class ActivityStarterTest extends FrameworkCase {
  private final Tasks tasks = new Tasks();
  private final ActivityStarter starter = new ActivityStarter(tasks);
  private final Map<String, ActivityInfo> manifest = new HashMap<>();

  private ActivityInfo declared(String name) {
    return manifest.computeIfAbsent(
        name,
        unused -> {
          ActivityInfo info = new ActivityInfo();
          info.packageName = "com.example";
          info.taskAffinity = info.packageName;
          info.name = name;
          return info;
        });
  }

  private ActivityRecord activity(String name, int flags) {
    ActivityInfo info = declared(name);
    return new ActivityRecord(
        info, new Intent().setComponent(info.getComponentName()).setFlags(flags), false);
  }

  /** The activity on top starts it, or else the launcher. */
  private int start(String name, int flags) {
    return starter.start(activity(name, flags), tasks.top());
  }

  private void startEach(String names) {
    names.chars().forEach(name -> start(Character.toString(name), 0));
  }

  private int startForResult(String name, int flags) {
    ActivityRecord started = activity(name, flags);
    started.resultTarget = new ActivityRecord.ResultTarget(tasks.top(), null, 7);
    return starter.start(started, tasks.top());
  }

  /** The back stack of each task, bottom first. The front task comes first. */
  private void assertStacks(String... expected) {
    assertEquals(
        List.of(expected), tasks.running().stream().map(task -> names(task.running())).toList());
  }

  private static String names(List<ActivityRecord> activities) {
    return activities.stream().map(each -> each.info.name).collect(Collectors.joining());
  }

  private static List<Integer> resultCodes(ActivityRecord activity) {
    return activity.results.stream().map(result -> result.mResultCode).toList();
  }

  @Test
  public void aStandardActivityGetsANewInstanceEachTime() {
    startEach("AB");
    assertEquals(START_SUCCESS, start("B", 0));
    assertStacks("ABB");
  }

  @Test
  public void singleTopReusesOnlyTheInstanceOnTop() {
    declared("B").launchMode = LAUNCH_SINGLE_TOP;
    startEach("AB");
    assertEquals(START_DELIVERED_TO_TOP, start("B", 0));
    assertEquals(1, tasks.top().newIntents.size());
    startEach("CB");
    assertStacks("ABCB");
  }

  @Test
  public void theSingleTopFlagActsAsTheLaunchMode() {
    startEach("AB");
    assertEquals(START_DELIVERED_TO_TOP, start("B", FLAG_ACTIVITY_SINGLE_TOP));
    assertStacks("AB");
  }

  @Test
  public void singleTaskFinishesTheActivitiesAboveItsInstance() {
    declared("B").launchMode = LAUNCH_SINGLE_TASK;
    startEach("ABCDB");
    assertStacks("AB");
    assertEquals(1, tasks.top().newIntents.size());
  }

  @Test
  public void singleTaskWithAnAffinityOfItsOwnGetsATask() {
    declared("B").launchMode = LAUNCH_SINGLE_TASK;
    declared("B").taskAffinity = "other";
    startEach("ABC");
    assertStacks("BC", "A");
  }

  @Test
  public void singleInstanceIsAloneInItsTask() {
    declared("B").launchMode = LAUNCH_SINGLE_INSTANCE;
    startEach("ABC");
    assertStacks("AC", "B");
    startEach("B");
    assertStacks("B", "AC");
  }

  @Test
  public void clearTopMakesAStandardActivityAnew() {
    startEach("AB");
    ActivityRecord first = tasks.top();
    startEach("CD");
    start("B", FLAG_ACTIVITY_CLEAR_TOP);
    assertStacks("AB");
    assertNotSame(first, tasks.top());
  }

  @Test
  public void clearTopWithSingleTopKeepsTheInstance() {
    startEach("AB");
    ActivityRecord first = tasks.top();
    startEach("CD");
    start("B", FLAG_ACTIVITY_CLEAR_TOP | FLAG_ACTIVITY_SINGLE_TOP);
    assertStacks("AB");
    assertSame(first, tasks.top());
    assertEquals(1, first.newIntents.size());
  }

  @Test
  public void reorderToFrontMovesTheInstance() {
    startEach("ABCD");
    start("B", FLAG_ACTIVITY_REORDER_TO_FRONT);
    assertStacks("ACDB");
  }

  @Test
  public void clearTopWinsOverReorderToFront() {
    startEach("ABCD");
    start("B", FLAG_ACTIVITY_REORDER_TO_FRONT | FLAG_ACTIVITY_CLEAR_TOP);
    assertStacks("AB");
  }

  @Test
  public void anAffinityCountsOnlyWithNewTask() {
    declared("C").taskAffinity = "other";
    startEach("AC");
    start("B", FLAG_ACTIVITY_NEW_TASK);
    assertStacks("ACB");
    start("C", FLAG_ACTIVITY_NEW_TASK);
    assertStacks("C", "ACB");
  }

  @Test
  public void multipleTaskAlwaysMakesATask() {
    startEach("A");
    start("A", FLAG_ACTIVITY_NEW_TASK | FLAG_ACTIVITY_MULTIPLE_TASK);
    assertStacks("A", "A");
  }

  @Test
  public void clearTaskCountsOnlyWithNewTask() {
    startEach("AB");
    start("C", FLAG_ACTIVITY_CLEAR_TASK);
    assertStacks("ABC");
    start("D", FLAG_ACTIVITY_NEW_TASK | FLAG_ACTIVITY_CLEAR_TASK);
    assertStacks("D");
  }

  @Test
  public void theLauncherBringsATaskBackAsItWas() {
    startEach("AB");
    tasks.showLauncher();
    assertNull(tasks.top());
    assertEquals(START_TASK_TO_FRONT, start("A", FLAG_ACTIVITY_NEW_TASK));
    assertStacks("AB");
    assertEquals("B", tasks.top().info.name);
  }

  @Test
  public void aResultReachesTheCallerOnce() {
    startEach("A");
    startForResult("B", 0);
    ActivityRecord callee = tasks.top();
    tasks.finish(callee, Activity.RESULT_OK, null);
    tasks.cancel(callee);
    assertEquals(List.of(Activity.RESULT_OK), resultCodes(tasks.top()));
    assertEquals(7, tasks.top().results.getFirst().mRequestCode);
  }

  @Test
  public void aRequestWithNewTaskIsCancelledAtOnce() {
    startEach("A");
    ActivityRecord caller = tasks.top();
    startForResult("B", FLAG_ACTIVITY_NEW_TASK);
    assertEquals(List.of(Activity.RESULT_CANCELED), resultCodes(caller));
    tasks.finish(tasks.top(), Activity.RESULT_OK, null);
    assertEquals(List.of(Activity.RESULT_CANCELED), resultCodes(caller));
  }

  @Test
  public void aForwardedResultComesFromTheLastActivity() {
    startEach("A");
    startForResult("B", 0);
    ActivityRecord middle = tasks.top();
    start("C", FLAG_ACTIVITY_FORWARD_RESULT);
    tasks.cancel(middle);
    tasks.finish(tasks.top(), Activity.RESULT_OK, null);
    assertEquals(List.of(Activity.RESULT_OK), resultCodes(tasks.top()));
  }

  @Test
  public void aStartCannotBothForwardAndRequestAResult() {
    startEach("A");
    assertEquals(
        START_FORWARD_AND_REQUEST_CONFLICT, startForResult("B", FLAG_ACTIVITY_FORWARD_RESULT));
    assertStacks("A");
  }

  @Test
  public void aTranslucentActivityLeavesTheOneBelowVisible() {
    startEach("ABC");
    assertEquals("C", names(tasks.visible()));
    tasks.top().translucent = true;
    assertEquals("CB", names(tasks.visible()));
  }
}
