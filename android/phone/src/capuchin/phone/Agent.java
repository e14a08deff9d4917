package capuchin.phone;

import android.app.Activity;
import android.app.Instrumentation;
import android.os.Bundle;
import capuchin.protocol.Request;
import capuchin.protocol.Response;
import java.io.IOException;

/** The agent on a phone. {@code am instrument -e socket NAME} runs it in the app's process. */
public final class Agent extends Instrumentation {
  private final AgentSession session = new AgentSession();
  private String socket;

  @Override
  public void onCreate(Bundle arguments) {
    socket = arguments.getString("socket");
    start();
  }

  @Override
  public void onStart() {
    Bundle results = new Bundle();
    try {
      Connection.serve(socket, this::answer);
    } catch (IOException e) {
      results.putString("error", e.toString());
    }
    finish(results.isEmpty() ? Activity.RESULT_OK : Activity.RESULT_CANCELED, results);
  }

  private Response answer(Request request) {
    Response[] response = new Response[1];
    runOnMainSync(() -> response[0] = session.answer(request));
    return response[0];
  }
}
