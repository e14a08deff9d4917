package capuchin.runtime.programs;

import android.app.ActivityThread;
import android.os.SystemProperties;
import capuchin.jvm.Phone;
import capuchin.runtime.shadows.os.PropertyShadows;
import capuchin.system.process.AppIdentity;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The programs that tell of the phone, as far as it lets an app see. */
final class SystemPrograms {
  static final String USER = "u0_a" + (AppIdentity.UID - android.os.Process.FIRST_APPLICATION_UID);

  private static final String UNAME_OPTIONS = "snrvmo";
  private static final List<String> UNAME =
      List.of("Linux", "localhost", "6.1.99-android14", "#1 SMP PREEMPT", "aarch64", "Toybox");

  private SystemPrograms() {}

  static int id(Call call) throws IOException, Call.NotUnderstood {
    call.operands("ugn");
    if (call.has('u') || call.has('g')) {
      return call.print(call.has('n') ? USER : String.valueOf(AppIdentity.UID));
    }
    String user = AppIdentity.UID + "(" + USER + ")";
    return call.print(
        "uid="
            + user
            + " gid="
            + user
            + " groups="
            + user
            + ",9997(everybody) context=u:r:untrusted_app:s0");
  }

  static int getprop(Call call) throws IOException, Call.NotUnderstood {
    List<String> words = call.operands("");
    if (!words.isEmpty()) {
      return call.print(
          SystemProperties.get(words.getFirst(), words.size() > 1 ? words.get(1) : ""));
    }
    for (String name : PropertyShadows.names()) {
      call.print("[" + name + "]: [" + SystemProperties.get(name) + "]");
    }
    return 0;
  }

  static int which(Call call) throws IOException, Call.NotUnderstood {
    int status = 0;
    for (String name : call.operands("a")) {
      status |=
          Programs.exists(name)
              ? call.print(name.startsWith("/") ? name : Programs.FOLDER + name)
              : 1;
    }
    return status;
  }

  static int uname(Call call) throws IOException, Call.NotUnderstood {
    call.operands(UNAME_OPTIONS + "a");
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < UNAME.size(); i++) {
      if (call.has('a') || call.has(UNAME_OPTIONS.charAt(i))) {
        parts.add(UNAME.get(i));
      }
    }
    return call.print(parts.isEmpty() ? UNAME.getFirst() : String.join(" ", parts));
  }

  static int mount(Call call) throws IOException {
    if (!call.arguments().isEmpty()) {
      return call.fail("Operation not permitted");
    }
    return call.print(
        """
        /dev/block/dm-0 on / type ext4 (ro,seclabel,nodev,relatime)
        proc on /proc type proc (rw,relatime,gid=3009,hidepid=invisible)
        /dev/block/dm-1 on /vendor type ext4 (ro,seclabel,relatime)
        /dev/block/dm-2 on /data type f2fs (rw,seclabel,nosuid,nodev,noatime)
        /dev/fuse on /storage/emulated type fuse (rw,nosuid,nodev,noexec,noatime)\
        """);
  }

  /** An app sees only its own processes. */
  static int ps(Call call) throws IOException, Call.NotUnderstood {
    if (!call.operands("Ae").isEmpty()) {
      throw new Call.NotUnderstood("ps");
    }
    call.print("USER           PID  PPID        VSZ    RSS WCHAN            ADDR S NAME");
    return call.print(
        USER
            + "       "
            + AppIdentity.PID
            + "   700   15000000 150000 0                   0 S "
            + ActivityThread.currentProcessName());
  }

  static int sleep(Call call) throws Call.NotUnderstood {
    String seconds = String.join(" ", call.arguments());
    if (!seconds.matches("\\d*\\.?\\d+")) {
      throw new Call.NotUnderstood("sleep");
    }
    call.child().sleep((long) (Double.parseDouble(seconds) * 1000));
    return 0;
  }

  /** It knows only how to fail without a network. */
  static int ping(Call call) throws IOException, Call.NotUnderstood {
    String host = call.words().getLast();
    if (Phone.hasServers() || host.matches("ping|localhost|127\\..*")) {
      throw new Call.NotUnderstood("ping");
    }
    try {
      InetAddress.getByName(host);
      call.err().write("connect: Network is unreachable\n".getBytes(StandardCharsets.US_ASCII));
    } catch (UnknownHostException e) {
      call.fail("unknown host " + host);
    }
    return 2;
  }
}
