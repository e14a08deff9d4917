package fixture.services;

import android.app.AlarmManager;
import android.app.PendingIntent;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobScheduler;
import android.app.job.JobService;
import android.app.job.JobWorkItem;
import android.content.BroadcastReceiver;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.os.SystemClock;
import fixture.Checks;
import fixture.Expect;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

public final class Scheduling {
  private static final BlockingQueue<String> ALARMS = new LinkedBlockingQueue<>();
  private static final BlockingQueue<String> JOBS = new LinkedBlockingQueue<>();
  private static final int DELAYED = 1;
  private static final int ONLINE = 2;
  private static final int PERIODIC = 3;
  private static final int QUEUE = 4;
  private static final int ENDLESS = 5;

  private final Context context;

  Scheduling(Context context) {
    this.context = context;
  }

  /** Takes the alarms. */
  public static final class Alarms extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
      ALARMS.add(intent.getAction());
    }
  }

  /** Runs the jobs. */
  public static final class Jobs extends JobService {
    @Override
    public boolean onStartJob(JobParameters job) {
      JOBS.add("start " + job.getJobId());
      if (job.getJobId() == QUEUE) {
        for (JobWorkItem work = job.dequeueWork(); work != null; work = job.dequeueWork()) {
          JOBS.add(work.getIntent().getAction());
          job.completeWork(work);
        }
      }
      return job.getJobId() >= QUEUE;
    }

    @Override
    public boolean onStopJob(JobParameters job) {
      JOBS.add("stop " + job.getJobId());
      return false;
    }
  }

  void alarms() throws InterruptedException {
    AlarmManager alarms = context.getSystemService(AlarmManager.class);
    long start = SystemClock.elapsedRealtime();
    alarms.set(AlarmManager.ELAPSED_REALTIME, start + 5000, alarm("cancelled"));
    alarms.set(AlarmManager.RTC, System.currentTimeMillis() + 5000, alarm("kept"));
    alarms.set(AlarmManager.RTC, System.currentTimeMillis() + 6000, alarm("kept"));
    alarms.cancel(alarm("cancelled"));
    Expect.that(Checks.next(ALARMS, "an alarm goes off").equals("kept"), "cancelling works");
    Expect.that(SystemClock.elapsedRealtime() >= start + 6000, "an equal intent replaces an alarm");
    Checks.refused(
        SecurityException.class,
        "exact alarms need a permission",
        () -> alarms.setExact(AlarmManager.RTC, 0, alarm("exact")));
  }

  void jobs() throws InterruptedException {
    JobScheduler jobs = context.getSystemService(JobScheduler.class);
    long start = SystemClock.elapsedRealtime();
    jobs.schedule(job(ONLINE).setRequiredNetworkType(JobInfo.NETWORK_TYPE_ANY).build());
    jobs.schedule(job(DELAYED).setMinimumLatency(2000).build());
    expect("start " + DELAYED);
    Expect.that(SystemClock.elapsedRealtime() >= start + 2000, "a job waits for its latency");
    jobs.schedule(job(PERIODIC).setPeriodic(JobInfo.getMinPeriodMillis()).build());
    expect("start " + PERIODIC);
    jobs.enqueue(job(QUEUE).build(), new JobWorkItem(new Intent("first")));
    jobs.enqueue(job(QUEUE).build(), new JobWorkItem(new Intent("second")));
    expect("start " + QUEUE, "first", "second");
    jobs.schedule(job(ENDLESS).build());
    expect("start " + ENDLESS);
    jobs.cancel(ENDLESS);
    expect("stop " + ENDLESS);
    Expect.that(
        jobs.getAllPendingJobs().size() == 2
            && jobs.getPendingJob(ONLINE) != null
            && jobs.getPendingJob(PERIODIC) != null,
        "only the blocked and the periodic job are left");
    Checks.refused(
        IllegalArgumentException.class,
        "a job needs a service",
        () -> jobs.schedule(new JobInfo.Builder(9, new ComponentName(context, "Absent")).build()));
    Checks.refused(
        IllegalArgumentException.class,
        "a persisted job needs RECEIVE_BOOT_COMPLETED",
        () -> jobs.schedule(job(9).setPersisted(true).build()));
  }

  private static void expect(String... events) throws InterruptedException {
    for (String event : events) {
      Expect.that(Checks.next(JOBS, event).equals(event), "next comes " + event);
    }
  }

  private JobInfo.Builder job(int id) {
    return new JobInfo.Builder(id, new ComponentName(context, Jobs.class));
  }

  private PendingIntent alarm(String action) {
    return PendingIntent.getBroadcast(
        context, 0, new Intent(action, null, context, Alarms.class), PendingIntent.FLAG_IMMUTABLE);
  }
}
