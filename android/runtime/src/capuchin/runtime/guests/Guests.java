package capuchin.runtime.guests;

import android.app.ActivityThread;
import android.os.SystemClock;
import capuchin.phone.AgentSession;
import capuchin.phone.ServerSession;
import capuchin.protocol.Crash;
import capuchin.protocol.Relay;
import capuchin.protocol.Request;
import capuchin.protocol.Response;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;

/** Runs the device server and the agent as a phone would, for {@code capuchin serve}. */
public final class Guests {
  private final Host host;
  private final ShellActivityManager activities;
  private final ServerSession server;
  private final AgentSession agent = new AgentSession();

  public Guests(Host host) {
    this.host = host;
    activities = new ShellActivityManager(host);
    server = new ServerSession(new UiAutomationBridge(host, activities));
  }

  /** Empty if the agent's process has ended. */
  public ByteString answer(Relay relay) throws InvalidProtocolBufferException {
    Request request = Request.parseFrom(relay.getRequest());
    host.system().activities.askBeforeStarts(activities::mayStart);
    if (relay.getGuest() == Relay.Guest.SERVER) {
      return stamped(server.answer(request));
    }
    ByteString[] answer = {ByteString.EMPTY};
    host.onMainThread(
        () -> {
          if (ActivityThread.currentApplication() != null) {
            answer[0] = stamped(agent.answer(request));
          }
        });
    return answer[0];
  }

  public void tellOf(Crash crash) {
    activities.tellOf(crash);
  }

  /** With the time in it, no response is empty. */
  private static ByteString stamped(Response response) {
    return response.toBuilder().setUptimeMillis(SystemClock.uptimeMillis()).build().toByteString();
  }
}
