package capuchin.runtime.programs;

import capuchin.jvm.libcore.Machine;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.binder.Refusal;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A program that the app has started. It runs on app threads, and so in virtual time. */
final class ChildProcess extends Process {
  private static final int TERMINATED = 128 + 15;

  /** Apps read it by reflection. */
  private final int pid;

  private final Pipe input = new Pipe();
  private final Pipe output = new Pipe();
  private final Pipe errors = new Pipe();
  private final InputStream stdout = telling(output.source);
  private final InputStream stderr = telling(errors.source);
  private final List<AutoCloseable> open =
      new ArrayList<>(List.of(input.sink, output.sink, errors.sink));
  private final CountDownLatch ended = new CountDownLatch(1);
  private int status;

  /** The program that met a limit, until the app has read of it. */
  private String unsupported;

  ChildProcess(int pid) {
    this.pid = pid;
  }

  void start(ProcessBuilder builder) throws IOException {
    File from = builder.redirectInput().file();
    InputStream in = from == null ? input.source : closeAtEnd(new FileInputStream(from));
    OutputStream out = sink(builder.redirectOutput(), output);
    OutputStream err = builder.redirectErrorStream() ? out : sink(builder.redirectError(), errors);
    Map<String, String> environment = new TreeMap<>(builder.environment());
    environment.entrySet().removeAll(System.getenv().entrySet());
    Machine.getenv().forEach(environment::putIfAbsent);
    File directory = builder.directory() == null ? new File("/") : builder.directory();
    Call call =
        new Call(List.copyOf(builder.command()), in, out, err, directory, environment, this);
    fork(call.name(), () -> end(Programs.run(call)));
  }

  void fork(String name, Runnable body) {
    new Thread(body, name).start();
  }

  <T extends AutoCloseable> T closeAtEnd(T resource) {
    open.add(resource);
    return resource;
  }

  /** Returns true if the program has been ended meanwhile. */
  boolean sleep(long millis) {
    try {
      return ended.await(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      return true;
    }
  }

  /** The limit is also recorded where the app next reads, since that is where it has an effect. */
  void meetLimit(String what) {
    unsupported = what;
    Limits.record(LimitKind.PROGRAM, unsupported);
  }

  @Override
  public OutputStream getOutputStream() {
    return input.sink;
  }

  @Override
  public InputStream getInputStream() {
    return stdout;
  }

  @Override
  public InputStream getErrorStream() {
    return stderr;
  }

  @Override
  public int waitFor() throws InterruptedException {
    ended.await();
    return exitValue();
  }

  @Override
  public boolean waitFor(long time, TimeUnit unit) throws InterruptedException {
    return ended.await(time, unit);
  }

  @Override
  public int exitValue() {
    if (isAlive()) {
      throw Refusal.of(new IllegalThreadStateException("process hasn't exited"));
    }
    if (unsupported != null) {
      Limits.record(LimitKind.PROGRAM, unsupported);
    }
    return status;
  }

  @Override
  public long pid() {
    return pid;
  }

  @Override
  public boolean isAlive() {
    return ended.getCount() > 0;
  }

  @Override
  public void destroy() {
    end(TERMINATED);
  }

  @Override
  public String toString() {
    return "Process[pid="
        + pid
        + (isAlive() ? ", hasExited=false]" : " ,hasExited=true, exitcode=" + status + "]");
  }

  private void end(int newStatus) {
    if (isAlive()) {
      status = newStatus;
      ended.countDown();
      for (AutoCloseable resource : List.copyOf(open)) {
        try {
          resource.close();
        } catch (Exception e) {
          throw new IllegalStateException("cannot close what a program left open", e);
        }
      }
    }
  }

  private OutputStream sink(Redirect redirect, Pipe pipe) throws IOException {
    if (redirect.type() == Redirect.Type.PIPE) {
      return pipe.sink;
    }
    return redirect.file() == null
        ? OutputStream.nullOutputStream()
        : closeAtEnd(
            new FileOutputStream(redirect.file(), redirect.type() == Redirect.Type.APPEND));
  }

  private InputStream telling(InputStream source) {
    return new FilterInputStream(source) {
      @Override
      public int read(byte[] out, int offset, int length) throws IOException {
        int count = super.read(out, offset, length);
        if (unsupported != null) {
          Limits.record(LimitKind.PROGRAM, unsupported);
          // A shell that goes on must not have all its later answers doubted.
          unsupported = isAlive() ? null : unsupported;
        }
        return count;
      }
    };
  }
}
