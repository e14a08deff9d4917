package capuchin.system.services;

import android.content.Context;
import capuchin.system.binder.ServiceRegistry;
import capuchin.system.components.Core;

/** The services that stand for the phone's hardware and its lesser parts. */
public final class Peripherals {
  public Peripherals(Core core, ServiceRegistry registry) {
    registry.add("mount", () -> new StorageService(core.storage()));
    registry.add(Context.APP_OPS_SERVICE, AppOpsService::new);
    registry.add(Context.USER_SERVICE, UserService::new);
  }

  /** Forgets the listeners of the app's process. */
  public void processDied() {}
}
