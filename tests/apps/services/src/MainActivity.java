package fixture.services;

import android.app.Activity;
import android.os.Bundle;
import fixture.Checks;
import fixture.Column;

/** An app of today that holds the permissions which need no dialog. */
public final class MainActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    new Column(this).button("Wait", view -> {});
    Accounts accounts = new Accounts(this);
    Device device = new Device(this);
    Typing typing = new Typing(this);
    Hardware hardware = new Hardware(this);
    Scheduling scheduling = new Scheduling(this);
    Shell shell = new Shell(this);
    shell.showToasts();
    Checks.runThenReach(
        "services",
        hardware::network,
        hardware::power,
        hardware::sensors,
        hardware::audio,
        scheduling::alarms,
        scheduling::jobs,
        shell::toasts,
        shell::channels,
        shell::clipboard,
        shell::search,
        accounts::accounts,
        accounts::sync,
        device::identity,
        device::newerAttributes,
        device::files,
        device::radios,
        device::home,
        device::packages,
        device::policies,
        device::downloads,
        device::speech,
        typing::keyboard);
  }
}
