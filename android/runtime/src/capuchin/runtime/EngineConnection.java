package capuchin.runtime;

import capuchin.hidden.Reflect;
import capuchin.jvm.Internet;
import capuchin.jvm.net.Pins;
import capuchin.jvm.parsers.Hints;
import capuchin.protocol.Request;
import capuchin.protocol.Response;
import capuchin.protocol.Traffic;
import com.google.protobuf.ByteString;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The socket to the engine. App threads use it too, while the worker is at work on a request. */
final class EngineConnection implements Internet {
  private static final int DESCRIPTOR = 3;

  private final DataInputStream in;
  private final DataOutputStream out;

  EngineConnection() {
    FileDescriptor engine = new FileDescriptor();
    Reflect.set(engine, "fd", DESCRIPTOR);
    in = new DataInputStream(new BufferedInputStream(new FileInputStream(engine)));
    out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(engine)));
  }

  Request receive() throws IOException {
    return Request.parseFrom(in.readNBytes(in.readInt()));
  }

  /** Sends the response, and returns what the engine says next. */
  synchronized Request exchange(Response response) throws IOException {
    byte[] bytes = response.toByteArray();
    out.writeInt(bytes.length);
    out.write(bytes);
    out.flush();
    return receive();
  }

  @Override
  public Delivery send(
      long connection, String host, int port, byte[] bytes, int offset, int length) {
    Traffic traffic =
        Traffic.newBuilder()
            .setConnection(connection)
            .setHost(host)
            .setPort(port)
            .setSent(ByteString.copyFrom(bytes, offset, length))
            .build();
    try {
      var answer = exchange(Response.newBuilder().setTraffic(traffic).build()).getDelivery();
      if (answer.getWatches()) {
        Hints.watch(answer.getValuesList());
      }
      if (!answer.getPin().isEmpty()) {
        Pins.add(answer.getKeyDigest().toByteArray(), answer.getPin().toByteArray());
      }
      return new Delivery(
          answer.getReceived().toByteArray(), answer.getDelayMillis(), answer.getCloses());
    } catch (IOException e) {
      throw new UncheckedIOException("the engine has closed the connection", e);
    }
  }
}
