package capuchin.jvm;

/** Why a run of the app's threads returned to the driver. */
public enum Outcome {
  /** Every thread is blocked, and no deadline lies within the horizon. */
  IDLE,
  /** The run's virtual time has passed. */
  TIME_UP,
  /** The run's counted work is used up, and a thread is still busy. */
  WORK_SPENT,
  /** An app thread called {@link AppProcess#stopRun}. */
  STOPPED,
  /** A thread that must answer has gone round a loop for too long, in real CPU time. */
  HUNG,
  /** The process has crashed or exited. */
  ENDED
}
