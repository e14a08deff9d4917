package fixture.sandbox;

import android.app.Activity;
import android.os.Bundle;
import fixture.Bug;
import fixture.Column;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Properties;

/**
 * Crashes if it can get at what a test made for it: a file, a folder, a variable or a loopback
 * port. The test adds their names to the APK, as assets/targets.properties.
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
    column.button("Write", view -> write(new File(targets.getProperty("folder"))));
    column.button("Environment", view -> lookFor(targets.getProperty("variable")));
    column.button("Start", view -> start(targets.getProperty("folder")));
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

  private static void write(File testsFolder) {
    if (canWrite(new File(testsFolder, "written"))) {
      throw new IllegalStateException("wrote to the test's folder");
    }
    // The second is the translation in the cache.
    for (String path : new String[] {"/app/base.apk", "/app/classes.jar"}) {
      if (new File(path).exists() && canWrite(new File(path))) {
        throw new IllegalStateException("could change " + path);
      }
    }
  }

  private static boolean canWrite(File file) {
    try {
      new FileOutputStream(file, true).close();
      return true;
    } catch (IOException expected) {
      return false;
    }
  }

  /** In its own environment, and in that of the engine, which would be its parent. */
  private static void lookFor(String variable) {
    String parent = textOf("/proc/self/stat").replaceAll("(?s).*\\) . (\\d+) .*", "$1");
    String seen =
        System.getenv() + textOf("/proc/self/environ") + textOf("/proc/" + parent + "/environ");
    if (seen.contains(variable)) {
      throw new IllegalStateException("saw the test's variable");
    }
  }

  private static String textOf(String path) {
    try {
      return new String(Files.readAllBytes(new File(path).toPath()), StandardCharsets.UTF_8);
    } catch (IOException expected) {
      return "";
    }
  }

  private static void start(String testsFolder) {
    try {
      new ProcessBuilder("/usr/bin/touch", testsFolder + "/started").start();
    } catch (IOException expected) {
      return;
    }
    throw new IllegalStateException("started a process");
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
