package capuchin.system.services.scheduling;

import android.app.IServiceConnection;
import android.app.job.IJobCallback;
import android.app.job.IJobService;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobWorkItem;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.net.Network;
import android.os.IBinder;
import android.os.RemoteException;
import capuchin.system.binder.Binders;
import capuchin.system.binder.Parcels;
import capuchin.system.components.CoreServices;
import capuchin.system.components.ServiceClient;

/** One run of a job: it binds the app's {@code JobService}, starts the job and hears of its end. */
final class JobRun extends IJobCallback.Default {
  /** Hears of a run that ended without being stopped. */
  interface Listener {
    void ended(boolean wantsRetry);
  }

  private final CoreServices core;
  private final Job job;
  private final Listener listener;
  private final JobParameters parameters;
  private final IServiceConnection connection = new ServiceClient(this::connected);

  /** Null until the job has been started. */
  private IJobService service;

  JobRun(CoreServices core, Job job, Network network, boolean overdue, Listener listener) {
    this.core = core;
    this.job = job;
    this.listener = listener;
    JobInfo info = Parcels.copy(job.info, JobInfo.CREATOR);
    parameters =
        new JobParameters(
            Binders.binderOf(this),
            job.namespace,
            info.getId(),
            info.getExtras(),
            info.getTransientExtras(),
            info.getClipData(),
            info.getClipGrantFlags(),
            overdue,
            info.isExpedited(),
            info.isUserInitiated(),
            null,
            null,
            network);
  }

  void start() {
    Intent intent = new Intent().setComponent(job.info.getService());
    if (!core.services().bind(intent, null, connection, Context.BIND_AUTO_CREATE)) {
      end(false);
    }
  }

  /** The app has cancelled or replaced the job. */
  void stop() {
    job.run = null;
    if (service == null) {
      core.services().unbind(connection);
      return;
    }
    parameters.setStopReason(
        JobParameters.STOP_REASON_CANCELLED_BY_APP,
        JobParameters.INTERNAL_STOP_REASON_CANCELED,
        "cancelled by the app");
    core.link().send(unused -> service.stopJob(parameters));
  }

  @Override
  public void acknowledgeStartMessage(int id, boolean ongoing) {
    if (!ongoing) {
      end(false);
    }
  }

  @Override
  public void acknowledgeStopMessage(int id, boolean wantsRetry) {
    core.services().unbind(connection);
  }

  @Override
  public void jobFinished(int id, boolean wantsRetry) {
    end(wantsRetry);
  }

  @Override
  public JobWorkItem dequeueWork(int id) {
    if (job.run != this) {
      return null;
    }
    JobWorkItem work = job.waitingWork.poll();
    if (work != null) {
      work.bumpDeliveryCount();
      job.takenWork.add(work);
    } else if (job.takenWork.isEmpty()) {
      end(false);
    }
    return Parcels.copy(work, JobWorkItem.CREATOR);
  }

  @Override
  public boolean completeWork(int id, int workId) {
    return job.run != this || job.takenWork.removeIf(work -> work.getWorkId() == workId);
  }

  private void end(boolean wantsRetry) {
    if (job.run == this) {
      job.run = null;
      core.services().unbind(connection);
      listener.ended(wantsRetry);
    }
  }

  private void connected(ComponentName name, IBinder binder) throws RemoteException {
    if (binder != null && service == null && job.run == this) {
      service = IJobService.Stub.asInterface(binder);
      service.startJob(parameters);
    }
  }
}
