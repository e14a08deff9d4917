package capuchin.system.components;

import capuchin.system.packages.Components;
import capuchin.system.packages.Permissions;
import capuchin.system.process.AppLink;
import capuchin.system.process.Storage;
import capuchin.system.process.Timers;

/** The parts of the system that its other services and its providers build on. */
public record Core(
    Components components,
    Permissions permissions,
    Storage storage,
    AppLink link,
    Timers timers,
    Services services,
    Broadcasts broadcasts) {}
