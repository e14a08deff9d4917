package capuchin.system.services.scheduling;

import android.Manifest;
import android.app.job.IJobScheduler;
import android.app.job.JobInfo;
import android.app.job.JobScheduler;
import android.app.job.JobService;
import android.app.job.JobWorkItem;
import android.content.ComponentName;
import android.content.pm.ParceledListSlice;
import android.content.pm.ServiceInfo;
import android.net.NetworkRequest;
import android.os.Build;
import capuchin.system.binder.Parcels;
import capuchin.system.binder.Refusal;
import capuchin.system.components.CoreServices;
import capuchin.system.packages.Components;
import capuchin.system.services.Callbacks;
import capuchin.system.services.network.ActiveNetwork;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Runs each job as soon as it may. The phone is charging, has room, and is never idle. */
public final class JobSchedulerService extends IJobScheduler.Default {
  private static final int MAX_JOBS = 150;
  private static final long FURTHEST_MILLIS = Duration.ofDays(100 * 365).toMillis();

  /** A job that schedules itself again must not stop the clock. */
  private static final long SOONEST_MILLIS = 50;

  private record Key(String namespace, int id) {}

  private final CoreServices core;
  private final ActiveNetwork connection;
  private final Map<Key, Job> jobs = new LinkedHashMap<>();

  public JobSchedulerService(CoreServices core, Callbacks callbacks, ActiveNetwork connection) {
    this.core = core;
    this.connection = connection;
    connection.onChange(this::reviewWaitingJobs);
    callbacks.onProcessDeath(this::retryRunningJobs);
  }

  @Override
  public int schedule(String namespace, JobInfo info) {
    replace(namespace, info);
    return JobScheduler.RESULT_SUCCESS;
  }

  @Override
  public int enqueue(String namespace, JobInfo info, JobWorkItem work) {
    Job old = jobs.get(new Key(namespace, info.getId()));
    Job job = old;
    if (old == null || !old.info.equals(info)) {
      job = replace(namespace, info);
      if (old != null) {
        old.returnTakenWork();
        old.waitingWork.forEach(job::addWork);
      }
    }
    job.addWork(Parcels.copy(work, JobWorkItem.CREATOR));
    return JobScheduler.RESULT_SUCCESS;
  }

  @Override
  public void cancel(String namespace, int id) {
    Job job = jobs.remove(new Key(namespace, id));
    if (job != null) {
      core.timers().cancel(job.timer);
      if (job.run != null) {
        job.run.stop();
      }
    }
  }

  @Override
  public void cancelAll() {
    List.copyOf(jobs.keySet()).forEach(key -> cancel(key.namespace(), key.id()));
  }

  @Override
  public void cancelAllInNamespace(String namespace) {
    List.copyOf(jobs.keySet()).forEach(key -> cancel(namespace, key.id()));
  }

  @Override
  public Map<String, ParceledListSlice<JobInfo>> getAllPendingJobs() {
    Map<String, ParceledListSlice<JobInfo>> all = new HashMap<>();
    jobs.keySet()
        .forEach(key -> all.computeIfAbsent(key.namespace(), this::getAllPendingJobsInNamespace));
    return all;
  }

  @Override
  public ParceledListSlice<JobInfo> getAllPendingJobsInNamespace(String namespace) {
    return new ParceledListSlice<>(
        jobs.keySet().stream()
            .filter(key -> Objects.equals(key.namespace(), namespace))
            .map(key -> getPendingJob(namespace, key.id()))
            .collect(Collectors.toList()));
  }

  @Override
  public JobInfo getPendingJob(String namespace, int id) {
    Job job = jobs.get(new Key(namespace, id));
    return job == null ? null : Parcels.copy(job.info, JobInfo.CREATOR);
  }

  @Override
  public boolean canRunUserInitiatedJobs(String caller) {
    return core.permissions().holds(Manifest.permission.RUN_USER_INITIATED_JOBS);
  }

  private Job replace(String namespace, JobInfo info) {
    validate(info);
    cancel(namespace, info.getId());
    if (jobs.size() > MAX_JOBS) {
      throw Refusal.of(
          new IllegalStateException("Apps may not schedule more than 150 distinct jobs"));
    }
    Job job = new Job(namespace, Parcels.copy(info, JobInfo.CREATOR));
    jobs.put(new Key(namespace, info.getId()), job);
    if (info.isPeriodic()) {
      runAfter(job, info.getIntervalMillis() - info.getFlexMillis());
    } else {
      runAfter(job, info.getMinLatencyMillis());
    }
    return job;
  }

  private void validate(JobInfo info) {
    ComponentName name = info.getService();
    var service = (ServiceInfo) core.components().find(Components.Kind.SERVICE, name, 0);
    String problem = null;
    if (service == null) {
      problem = "No such service " + name;
    } else if (!JobService.PERMISSION_BIND.equals(service.permission)) {
      problem = "Scheduled service " + name + " does not require " + JobService.PERMISSION_BIND;
    } else if (info.isPersisted()
        && !core.permissions().holds(Manifest.permission.RECEIVE_BOOT_COMPLETED)) {
      problem =
          "Requested job cannot be persisted without holding"
              + " android.permission.RECEIVE_BOOT_COMPLETED permission";
    }
    if (problem != null) {
      throw Refusal.of(new IllegalArgumentException(problem));
    }
    if (info.getRequiredNetwork() != null
        && core.components().app().targetSdk() >= Build.VERSION_CODES.UPSIDE_DOWN_CAKE) {
      core.permissions()
          .enforce("a job with a network constraint", Manifest.permission.ACCESS_NETWORK_STATE);
    }
  }

  private void reviewWaitingJobs() {
    for (Job job : jobs.values()) {
      if (job.run == null && job.info.getRequiredNetwork() != null) {
        core.timers().cancel(job.timer);
        runAfter(job, job.info.getMinLatencyMillis());
      }
    }
  }

  /** A job that misses a constraint waits for its deadline, or for another network. */
  private void runAfter(Job job, long delayMillis) {
    boolean overdue = !meetsConstraints(job.info);
    if (overdue && (job.info.isPeriodic() || !job.info.hasLateConstraint())) {
      return;
    }
    long delay = Math.max(delayMillis, overdue ? job.info.getMaxExecutionDelayMillis() : 0);
    job.timer =
        core.timers()
            .after(
                Duration.ofMillis(Math.clamp(delay, SOONEST_MILLIS, FURTHEST_MILLIS)),
                () -> {
                  job.run =
                      new JobRun(
                          core, job, connection.network(), overdue, retry -> ended(job, retry));
                  job.run.start();
                });
  }

  private boolean meetsConstraints(JobInfo info) {
    NetworkRequest network = info.getRequiredNetwork();
    return !info.isRequireDeviceIdle()
        && info.getTriggerContentUris() == null
        && (network == null || connection.satisfies(network.networkCapabilities));
  }

  private void ended(Job job, boolean wantsRetry) {
    job.returnTakenWork();
    if (wantsRetry) {
      runAfter(job, job.backOff());
    } else if (job.info.isPeriodic()) {
      job.failures = 0;
      runAfter(job, job.info.getIntervalMillis());
    } else {
      jobs.values().remove(job);
    }
  }

  private void retryRunningJobs() {
    for (Job job : jobs.values()) {
      if (job.run != null) {
        job.run = null;
        ended(job, true);
      }
    }
  }
}
