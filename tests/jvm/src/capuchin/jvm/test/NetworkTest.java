package capuchin.jvm.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import capuchin.jvm.Phone;
import capuchin.jvm.limits.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.Rule;
import org.junit.Test;

/**
 * The names own.test and other.test are in the tests' hosts file, and every socket here is the
 * test's own.
 */
public final class NetworkTest {
  @Rule public final App app = new App();

  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @Test
  public void namesDoNotResolve() throws IOException {
    assertEquals(LOOPBACK, InetAddress.getByName("own.test"));
    Throwable error =
        app.call(
            () ->
                assertThrows(UnknownHostException.class, () -> InetAddress.getByName("own.test")));
    assertEquals(
        "Unable to resolve host \"own.test\": No address associated with hostname",
        error.getMessage());
    assertEquals(20, app.elapsedMillis());
    assertFalse(Limits.causeOf(error).isPresent());
    assertEquals(LOOPBACK, app.call(InetAddress::getLocalHost));
  }

  @Test
  public void nothingReachesAListeningServer() throws IOException {
    try (ServerSocketChannel server = ServerSocketChannel.open()) {
      server.bind(new InetSocketAddress(LOOPBACK, 0)).configureBlocking(false);
      int port = server.socket().getLocalPort();
      app.onMain(
          () -> {
            Throwable error =
                assertThrows(UnknownHostException.class, () -> new Socket("own.test", port));
            assertTrue(error.getMessage(), error.getMessage().startsWith("Unable to resolve host"));
            assertThrows(ConnectException.class, () -> new Socket(LOOPBACK, port));
            assertThrows(
                ConnectException.class, () -> SocketChannel.open(server.getLocalAddress()));
          });
      assertNull(server.accept());
      assertEquals(
          Map.of("the network is off: own.test", 1, "loopback connection", 2), Limits.drain());
    }
  }

  @Test
  public void whenAllowedTheAppTalksToAServerAndCanBeKilledWhileItWaits() throws Exception {
    Phone.allowNetwork(true);
    Phone.setNetworkPolicy(() -> app.log.add("policy"));
    try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
      FutureTask<Socket> greeting =
          new FutureTask<>(
              () -> {
                Socket client = server.accept();
                client.getOutputStream().write(7);
                return client;
              });
      new Thread(greeting).start();
      app.spawn(
          "client",
          () -> {
            InputStream in = new Socket("own.test", server.getLocalPort()).getInputStream();
            app.log.add("read " + in.read());
            app.log.add("read " + in.read());
          });
      while (app.log.size() < 3 && !app.process.hasEnded()) {
        app.process.runFor(Duration.ofMillis(50), App.ANY_WORK);
      }
      assertTrue(app.process.kill());
      assertEquals(List.of("policy", "policy", "read 7"), app.log);
      try (Socket client = greeting.get()) {
        assertEquals(-1, client.getInputStream().read());
      }
    }
  }

  @Test
  public void theClockDoesNotJumpPastASlowAnswerToAnotherThread() throws Exception {
    Phone.allowNetwork(true);
    try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
      FutureTask<Void> serving =
          new FutureTask<>(
              () -> {
                try (Socket client = server.accept()) {
                  client.getOutputStream().write(client.getInputStream().read());
                  Thread.sleep(2500);
                  client.getOutputStream().write(2);
                }
                return null;
              });
      new Thread(serving).start();
      app.onMain(
          () -> {
            Socket socket = new Socket(LOOPBACK, server.getLocalPort());
            CountDownLatch bytes = new CountDownLatch(2);
            App.start(
                "reader",
                () -> {
                  while (socket.getInputStream().read() >= 0) {
                    bytes.countDown();
                  }
                });
            socket.getOutputStream().write(1);
            assertTrue(bytes.await(1, TimeUnit.MINUTES));
            Thread.sleep(Duration.ofHours(1));
          });
      serving.get();
    }
  }

  @Test
  public void onlyTheNamedHostsAreReached() throws IOException {
    Phone.allowNetwork(true);
    Phone.setAllowedHosts(List.of("OWN.test"));
    try (ServerSocket server = new ServerSocket(0, 5, LOOPBACK)) {
      int port = server.getLocalPort();
      app.onMain(
          () -> {
            new Socket("own.test", port).close();
            assertThrows(UnknownHostException.class, () -> new Socket("other.test", port));
            assertThrows(ConnectException.class, () -> new Socket("127.0.0.1", port));
            try (DatagramSocket socket = new DatagramSocket()) {
              DatagramPacket packet = new DatagramPacket(new byte[1], 1, LOOPBACK, port);
              assertThrows(SocketException.class, () -> socket.send(packet));
            }
            Phone.setAllowedHosts(List.of("127.0.0.1"));
            new Socket("127.0.0.1", port).close();
          });
    }
  }

  @Test
  public void noDatagramIsSent() throws IOException {
    try (DatagramChannel server = DatagramChannel.open()) {
      server.bind(new InetSocketAddress(LOOPBACK, 0)).configureBlocking(false);
      DatagramPacket packet = new DatagramPacket(new byte[1], 1, server.getLocalAddress());
      app.onMain(
          () -> {
            try (DatagramSocket socket = new DatagramSocket()) {
              assertThrows(SocketException.class, () -> socket.send(packet));
              socket.setSoTimeout(5000);
              assertThrows(SocketTimeoutException.class, () -> socket.receive(packet));
            }
          });
      assertNull(server.receive(ByteBuffer.allocate(1)));
      assertEquals(5020, app.elapsedMillis());
    }
  }

  @Test
  public void aServerOfTheAppWaitsInVirtualTimeAndTakesNoPort() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, LOOPBACK)) {
      app.onMain(
          () -> {
            ServerSocket server = new ServerSocket(taken.getLocalPort());
            App.start(
                "server",
                () -> app.note(assertThrows(SocketException.class, server::accept).getMessage()));
            Thread.sleep(300);
            server.close();
          });
    }
    app.assertLog("Socket closed@300");
  }

  @Test
  public void thePolicyComesFirstButNotForComparingUrls() {
    Phone.setNetworkPolicy(
        () -> {
          throw new IllegalStateException("on the main thread");
        });
    app.onMain(
        () -> {
          URL url = URI.create("http://own.test/").toURL();
          assertThrows(IllegalStateException.class, () -> InetAddress.getByName("own.test"));
          assertEquals(
              1, new HashSet<>(List.of(url, URI.create("http://own.test/").toURL())).size());
          assertEquals(LOOPBACK, InetAddress.getByName("127.0.0.1"));
        });
  }
}
