package capuchin.system.services.scheduling;

import android.app.job.JobInfo;
import android.app.job.JobWorkItem;
import capuchin.system.process.Timers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A job from when it is scheduled until it is done or cancelled. */
final class Job {
  final String namespace;
  final JobInfo info;
  final Deque<JobWorkItem> waitingWork = new ArrayDeque<>();
  final List<JobWorkItem> takenWork = new ArrayList<>();
  int lastWorkId;
  int failures;

  /** Null unless it waits for its time. */
  Timers.Timer timer;

  /** Null unless it runs. */
  JobRun run;

  Job(String namespace, JobInfo info) {
    this.namespace = namespace;
    this.info = info;
  }

  void addWork(JobWorkItem work) {
    work.setWorkId(++lastWorkId);
    waitingWork.add(work);
  }

  /** Work that was taken and not completed is delivered again. */
  void returnTakenWork() {
    takenWork.reversed().forEach(waitingWork::addFirst);
    takenWork.clear();
  }

  /** Counts a failure, and returns the wait before the next try. */
  long backOff() {
    failures++;
    double factor =
        info.getBackoffPolicy() == JobInfo.BACKOFF_POLICY_LINEAR
            ? failures
            : Math.pow(2, failures - 1);
    return (long)
        Math.min(info.getInitialBackoffMillis() * factor, JobInfo.MAX_BACKOFF_DELAY_MILLIS);
  }
}
