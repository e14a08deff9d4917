package capuchin.phone;

import android.net.LocalServerSocket;
import android.net.LocalSocket;
import capuchin.protocol.Request;
import capuchin.protocol.Response;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.function.Function;

/** The socket on which the engine connects through adb. */
final class Connection {
  private static final int ROOT_UID = 0;
  private static final int SHELL_UID = 2000;

  private Connection() {}

  /** Answers the engine's requests until it closes the socket. No app on the phone is let in. */
  static void serve(String name, Function<Request, Response> session) throws IOException {
    LocalServerSocket listener = new LocalServerSocket(name);
    try (LocalSocket engine = adbAt(listener)) {
      DataInputStream in = new DataInputStream(engine.getInputStream());
      DataOutputStream out = new DataOutputStream(engine.getOutputStream());
      while (true) {
        byte[] request = new byte[in.readInt()];
        in.readFully(request);
        byte[] response = session.apply(Request.parseFrom(request)).toByteArray();
        out.writeInt(response.length);
        out.write(response);
        out.flush();
      }
    } catch (EOFException done) {
      System.err.println("The engine has closed the connection.");
    } finally {
      listener.close();
    }
  }

  private static LocalSocket adbAt(LocalServerSocket listener) throws IOException {
    while (true) {
      LocalSocket caller = listener.accept();
      int uid = caller.getPeerCredentials().getUid();
      if (uid == ROOT_UID || uid == SHELL_UID) {
        return caller;
      }
      caller.close();
    }
  }
}
