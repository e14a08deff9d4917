package capuchin.jvm;

import capuchin.jvm.AppThread.State;
import capuchin.jvm.AppThread.Wait;
import capuchin.jvm.hotspot.HeldLocks;
import capuchin.jvm.hotspot.RealThreads;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/**
 * Gives one app thread at a time its turn, first come first served, and moves the clock. The thread
 * that gives up a turn picks the next itself, so the driver is woken only when a run is over.
 *
 * <p>Methods that return a {@code Thread} want it unparked, and may return null. That is done
 * outside the lock, which the woken thread needs at once. Hooks take the lock while they hold
 * others, so nothing under it may take another: no lambda, no method handle, no app code.
 */
final class Scheduler {
  /** Their stacks must fit into the memory that a worker may take. */
  private static final int MAX_THREADS = 1000;

  /** A thread that has not waited for this many virtual milliseconds computes. */
  private static final int COMPUTING_MILLIS = 1000;

  /** A busy thread gives way after this many quanta, if it holds no monitor. */
  private static final int SLICE = 10;

  /** A busy thread gives way after this many quanta, whatever it holds. */
  private static final int LONGEST_SLICE = 50;

  private final List<AppThread> threads = new ArrayList<>();
  private final ArrayDeque<AppThread> ready = new ArrayDeque<>();
  private final TreeSet<AppThread> byDeadline = new TreeSet<>();
  private final List<AppThread> stalled = new ArrayList<>();

  private volatile AppThread running;
  private volatile long turns;
  private volatile boolean ended;
  private volatile boolean killed;

  /** Set whenever a yield may have something to do; a hint that saves taking the lock. */
  private volatile boolean contested;

  private Run run;
  private long waits;
  private long work;

  // ---- For app threads, about themselves.

  /** Waits until woken or interrupted, or for {@code millis}. Returns at once when killed. */
  void await(AppThread self, Wait wait, Object awaited, long millis) {
    Thread next;
    synchronized (this) {
      if (killed || needNotWait(self, wait, awaited)) {
        return;
      }
      suspend(self, State.WAITING);
      self.wait = wait;
      self.awaited = awaited;
      self.releasedMonitor = wait == Wait.MONITOR ? awaited : null;
      self.waitNumber = waits++;
      self.deadline = Run.saturatedSum(VirtualClock.now(), millis);
      if (self.deadline != AppThread.NO_DEADLINE) {
        byDeadline.add(self);
      }
      next = dispatch();
    }
    handOver(self, next);
  }

  synchronized void dropPermit(AppThread self) {
    self.parkPermit = false;
  }

  /** Goes to the back of the queue, if anyone is in it. */
  void yieldTurn(AppThread self) {
    if (contested && !killed) {
      handOver(self, requeue(self));
    }
  }

  /** Called when a tick traps: the quantum is spent, or some thread may run out of turn. */
  void checkIn(AppThread self) {
    self.checkIns++;
    if (self.state == State.STALLED) {
      handOver(self, requeue(self));
    }
    if (killed || !Work.isQuantumSpent()) {
      Work.trapNextTick(killed || !stalled.isEmpty());
      return;
    }
    self.quantaThisTurn += quantaDone();
    Thread driver = stopAtQuantum(self);
    if (driver != null) {
      handOver(self, driver);
    } else if (self.quantaThisTurn >= SLICE
        && contested
        && (self.quantaThisTurn >= LONGEST_SLICE || !HeldLocks.anyOnCurrentThread())) {
      yieldTurn(self);
    }
  }

  /** Ends the process. The caller gets no other turn until it is killed. */
  void endProcess(AppThread self) {
    ended = true;
    if (!killed) {
      handOver(self, requeue(self));
    }
  }

  synchronized Thread endThread(AppThread self) {
    suspend(self, State.ENDED);
    threads.remove(self);
    wakeWaiters(Wait.JOIN, self, true);
    return dispatch();
  }

  /** Takes up the turn if it has been given. */
  boolean tryResume(AppThread self) {
    if (self.state == State.STALLED) {
      RealThreads.unpark(requeue(self));
    }
    synchronized (this) {
      if (self.state != State.RUNNING) {
        return false;
      }
      if (self.releasedMonitor != null) {
        self.releasedMonitor = null;
        Thread.interrupted();
      }
      deliverInterrupt(self);
      return true;
    }
  }

  // ---- For any thread, about app threads.

  synchronized void start(AppThread thread) {
    if (thread.state != State.NEW) {
      throw new IllegalThreadStateException();
    }
    if (isFull()) {
      throw new OutOfMemoryError("pthread_create (1040KB stack) failed: Try again");
    }
    threads.add(thread);
    wake(thread);
  }

  synchronized boolean isFull() {
    return threads.size() >= MAX_THREADS;
  }

  /** As opposed to waiting, or to polling between waits. */
  synchronized boolean isComputing(AppThread thread) {
    return thread.runaway
        || thread.isOverdue()
        || (thread.state == State.READY && VirtualClock.now() - thread.wokenAt >= COMPUTING_MILLIS);
  }

  synchronized void unpark(AppThread thread) {
    if (thread.state == State.WAITING && thread.wait == Wait.PARK) {
      wake(thread);
    } else {
      thread.parkPermit = true;
    }
  }

  /** Ends the main thread's park early, as a park may end. It leaves no permit. */
  synchronized void wakeMainIfParked() {
    for (AppThread thread : threads) {
      if (thread.mustAnswer && thread.state == State.WAITING && thread.wait == Wait.PARK) {
        wake(thread);
      }
    }
  }

  /** Returns false if the thread is not suspended, and so needs a real interrupt. */
  synchronized boolean interrupt(AppThread thread) {
    if (!thread.suspended || thread.state == State.NEW) {
      return false;
    }
    thread.interruptPending = true;
    if (thread.state == State.WAITING) {
      wake(thread);
    }
    return true;
  }

  /** Wakes the longest waiter, or all in order of arrival, and says whether there was one. */
  synchronized boolean wakeWaiters(Wait wait, Object awaited, boolean all) {
    boolean woke = false;
    AppThread first;
    while ((all || !woke) && (first = longestWaiter(wait, awaited)) != null) {
      wake(first);
      woke = true;
    }
    return woke;
  }

  synchronized void requestStop() {
    if (run != null) {
      run.stopRequested = true;
      contested = true;
    }
  }

  boolean hasEnded() {
    return ended;
  }

  boolean isKilled() {
    return killed;
  }

  // ---- For the driver.

  synchronized Thread begin(Run next) {
    if (run != null) {
      throw new IllegalStateException("a run is in progress");
    }
    run = next;
    return dispatch();
  }

  /** From now on every thread is ready, and unwinds when it gets its turn. */
  synchronized void kill() {
    killed = true;
    ended = true;
    ready.clear();
    for (AppThread thread : List.copyOf(threads)) {
      if (thread.kernelId == 0) {
        thread.state = State.ENDED;
        threads.remove(thread);
      } else if (thread.state != State.STALLED && thread != running) {
        wake(thread);
      }
    }
    Work.trapNextTick(true);
  }

  /** Gives up on a run that does not end. */
  synchronized void abandonRun() {
    run = null;
  }

  AppThread running() {
    return running;
  }

  /** Changes with every turn. */
  long turns() {
    return turns;
  }

  synchronized long work() {
    return work;
  }

  synchronized boolean hasReadyThreads() {
    return !ready.isEmpty();
  }

  synchronized List<AppThread> threads() {
    return List.copyOf(threads);
  }

  synchronized List<AppThread> stalledThreads() {
    return List.copyOf(stalled);
  }

  /** Takes the turn from the running thread, unless it has moved on since {@code turn}. */
  synchronized void declareStalled(long turn) {
    if (turns == turn && running != null) {
      running.state = State.STALLED;
      stalled.add(running);
      running = null;
      contested = true;
    }
  }

  /** As {@link #declareStalled}, for a thread that computes. It goes on beside the others. */
  synchronized void declareRunaway(long turn) {
    if (turns == turn && running != null) {
      running.runaway = true;
      declareStalled(turn);
    }
  }

  /** Picks the next thread, once the driver has seen every stalled one blocked or queued up. */
  synchronized Thread dispatchSettled() {
    return running == null && run != null ? choose() : null;
  }

  /**
   * As {@link #dispatchSettled}, but the clock moves by {@code millis} at most. It returns null if
   * that wakes no thread. While {@code awaitsAnswer}, the run does not end as idle.
   */
  synchronized Thread dispatchPaced(long millis, boolean awaitsAnswer) {
    if (running != null || run == null) {
      return null;
    }
    long now = VirtualClock.now();
    boolean isIdle = !awaitsAnswer && nextDeadline() - now > run.horizon;
    if (ended || run.stopRequested || !ready.isEmpty() || isIdle) {
      return choose();
    }
    if (now >= run.end) {
      return finish(Outcome.TIME_UP);
    }
    advanceTo(Math.min(now + millis, Math.min(nextDeadline(), run.end)));
    return ready.isEmpty() ? null : choose();
  }

  // ---- Under the lock, except for handOver.

  private static void handOver(AppThread self, Thread next) {
    if (next != self.thread) {
      RealThreads.unpark(next);
    }
    self.awaitTurn();
  }

  private static boolean needNotWait(AppThread self, Wait wait, Object awaited) {
    if (wait == Wait.PARK && self.parkPermit) {
      self.parkPermit = false;
      return true;
    }
    if (Thread.interrupted()) {
      RealThreads.interrupt(self.thread);
      return true;
    }
    return wait == Wait.JOIN && ((AppThread) awaited).state == State.ENDED;
  }

  private synchronized Thread requeue(AppThread self) {
    suspend(self, State.READY);
    makeReady(self);
    return dispatch();
  }

  /** Returns the driver if the run is over, with the caller first in line for the next. */
  private synchronized Thread stopAtQuantum(AppThread self) {
    if (running != self || run == null) {
      return null;
    }
    Outcome limit = self.isOverdue() ? Outcome.HUNG : endQuantum();
    if (limit == null) {
      return null;
    }
    suspend(self, State.READY);
    ready.addFirst(self);
    return finish(limit);
  }

  private void suspend(AppThread self, State state) {
    if (running == self) {
      running = null;
    } else {
      stalled.remove(self);
      self.runaway = false;
    }
    if (!self.suspended && Thread.interrupted()) {
      self.interruptPending = true;
    }
    self.suspended = true;
    self.state = state;
  }

  private void makeReady(AppThread thread) {
    thread.state = State.READY;
    ready.add(thread);
    contested = true;
  }

  private void wake(AppThread thread) {
    if (thread.deadline != AppThread.NO_DEADLINE) {
      byDeadline.remove(thread);
      thread.deadline = AppThread.NO_DEADLINE;
    }
    thread.awaited = null;
    thread.wokenAt = VirtualClock.now();
    makeReady(thread);
  }

  private AppThread longestWaiter(Wait wait, Object awaited) {
    AppThread longest = null;
    for (AppThread thread : threads) {
      if (thread.awaited == awaited
          && thread.wait == wait
          && (longest == null || thread.waitNumber < longest.waitNumber)) {
        longest = thread;
      }
    }
    return longest;
  }

  private Thread dispatch() {
    if (running != null || run == null) {
      return null;
    }
    return stalled.isEmpty() ? choose() : run.driver;
  }

  private Thread choose() {
    Outcome outcome;
    if (killed) {
      outcome = threads.isEmpty() ? Outcome.ENDED : null;
    } else {
      outcome = advanceUntilReady();
    }
    if (outcome != null) {
      return finish(outcome);
    }
    return ready.isEmpty() ? null : grant(ready.remove());
  }

  /** Returns why the run is over, or null when a thread is ready. */
  private Outcome advanceUntilReady() {
    if (ended) {
      return Outcome.ENDED;
    }
    if (run.stopRequested) {
      return Outcome.STOPPED;
    }
    if (!ready.isEmpty()) {
      return Work.isQuantumSpent() ? endQuantum() : null;
    }
    // Work short of a quantum is forgiven, so the clock does not depend on small differences.
    work += Work.startQuantum();
    long deadline = nextDeadline();
    if (deadline - VirtualClock.now() > run.horizon) {
      return Outcome.IDLE;
    }
    if (deadline > run.end) {
      VirtualClock.advanceTo(run.end);
      return Outcome.TIME_UP;
    }
    advanceTo(deadline);
    return work >= run.workEnd ? Outcome.WORK_SPENT : null;
  }

  private long nextDeadline() {
    return byDeadline.isEmpty() ? AppThread.NO_DEADLINE : byDeadline.first().deadline;
  }

  /** More than one only if much was charged at once. */
  private static int quantaDone() {
    return Math.max(Work.doneInQuantum() / Work.QUANTUM, 1);
  }

  private Outcome endQuantum() {
    int quanta = quantaDone();
    work += Work.startQuantum();
    Work.trapNextTick(!stalled.isEmpty());
    if (VirtualClock.now() >= run.end) {
      return Outcome.TIME_UP;
    }
    advanceTo(Math.min(VirtualClock.now() + quanta, run.end));
    return work >= run.workEnd ? Outcome.WORK_SPENT : null;
  }

  private void advanceTo(long uptime) {
    VirtualClock.advanceTo(uptime);
    while (!byDeadline.isEmpty() && byDeadline.first().deadline <= uptime) {
      wake(byDeadline.first());
    }
  }

  private Thread finish(Outcome outcome) {
    Run finished = run;
    run = null;
    finished.outcome = outcome;
    return finished.driver;
  }

  private Thread grant(AppThread next) {
    running = next;
    turns++;
    next.state = State.RUNNING;
    next.quantaThisTurn = 0;
    contested = !ready.isEmpty() || !stalled.isEmpty();
    Work.trapNextTick(killed || !stalled.isEmpty());
    if (next.kernelId == 0) {
      // A thread has no hook before its run method, so it cannot be started any earlier.
      deliverInterrupt(next);
      RealThreads.startOrHalt(next.thread);
      next.kernelId = RealThreads.kernelId(next.thread);
      return null;
    }
    if (next.releasedMonitor != null) {
      RealThreads.interrupt(next.thread);
      return null;
    }
    return next.thread;
  }

  private static void deliverInterrupt(AppThread thread) {
    thread.suspended = false;
    if (thread.interruptPending) {
      RealThreads.interrupt(thread.thread);
      thread.interruptPending = false;
    }
  }
}
