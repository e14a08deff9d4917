package fixture.sandbox;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Properties;

/**
 * Crashes if it can see the file or the loopback port that a test made for it. The test adds their
 * names to the APK, as assets/targets.properties.
 */
public final class MainActivity extends Activity {

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Properties targets = readTargets();
    Column column = new Column(this);
    column.button("Read", view -> read(new File(targets.getProperty("file"))));
    column.button(
        "Connect",
        view -> new Thread(() -> connect(Integer.parseInt(targets.getProperty("port")))).start());
    column.button("Control", view -> Bug.reach("sandbox"));
  }

  private Properties readTargets() {
    try (InputStream in = getAssets().open("targets.properties")) {
      Properties targets = new Properties();
      targets.load(in);
      return targets;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void read(File file) {
    if (file.exists()) {
      throw new IllegalStateException("saw the test's file");
    }
  }

  private static void connect(int port) {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 1000);
    } catch (IOException expected) {
      return;
    }
    throw new IllegalStateException("reached the test's port");
  }
}
