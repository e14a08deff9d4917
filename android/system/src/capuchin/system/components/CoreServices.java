package capuchin.system.components;

import capuchin.system.packages.Components;
import capuchin.system.packages.Permissions;
import capuchin.system.process.AppThreadProxy;
import capuchin.system.process.Storage;
import capuchin.system.process.Timers;

/** The parts of the system that its other services and its providers build on. */
public record CoreServices(
    Components components,
    Permissions permissions,
    Storage storage,
    AppThreadProxy link,
    Timers timers,
    Services services,
    Broadcasts broadcasts) {}
