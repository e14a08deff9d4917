package capuchin.runtime;

import capuchin.protocol.Request;
import capuchin.protocol.Response;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;

/** The worker's main thread: it serves the engine's requests, and drives the app. */
public final class Worker {
  private final EngineConnection engine = new EngineConnection();
  private final Path image;
  private final AppLog log = AppLog.attach();
  private EmbeddedPhone phone;

  private Worker(Path image) {
    this.image = image;
  }

  /** The one argument is the folder of the system image. */
  public static void main(String[] args) {
    try {
      new Worker(Path.of(args[0])).serve();
    } catch (EOFException e) {
      System.err.println("The engine has closed the connection.");
    } catch (IOException e) {
      e.printStackTrace();
    } finally {
      // The app's threads would keep the JVM alive.
      Runtime.getRuntime().halt(0);
    }
  }

  private void serve() throws IOException {
    Request request = engine.receive();
    while (true) {
      request = engine.exchange(answer(request));
    }
  }

  private Response answer(Request request) {
    try {
      return switch (request.getKindCase()) {
        case BOOT -> {
          phone = new EmbeddedPhone(request.getBoot(), image, engine);
          yield Response.getDefaultInstance();
        }
        case LAUNCH -> {
          if (request.getLaunch().getFresh()) {
            log.clear();
          }
          yield phone.launch(request.getLaunch());
        }
        case ACT -> phone.act(request.getAct());
        case CAPTURE -> phone.capture(request.getCapture());
        case TAKE_CENSUS -> phone.takeCensus();
        case RELAY -> phone.relay(request.getRelay());
        case READ_LOG -> Response.newBuilder().setLog(log.text()).build();
        default -> throw new IllegalArgumentException("a request of no known kind");
      };
    } catch (IOException e) {
      e.printStackTrace();
      return Response.newBuilder().setFailure(e.getMessage()).build();
    } catch (RuntimeException | Error e) {
      e.printStackTrace();
      return Response.newBuilder().setFailure(e.toString()).build();
    }
  }
}
