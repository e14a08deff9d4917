package capuchin.system.services.hardware;

import android.Manifest;
import android.location.Location;
import android.location.LocationManager;
import android.os.Binder;
import android.os.IBinder;
import android.os.Parcel;
import android.os.RemoteException;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.system.packages.Permissions;
import capuchin.system.process.Timers;
import capuchin.system.services.Callbacks;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The location service of Play services. Its interfaces are in the app, so it goes by call numbers.
 * It names no features, which keeps every version of the client to the oldest calls. The phone does
 * not move, so each request gets one fix.
 */
public final class FusedLocation extends Binder {
  private static final String BROKER = "com.google.android.gms.common.internal.IGmsServiceBroker";
  private static final String SERVICE =
      "com.google.android.gms.location.internal.IGoogleLocationManagerService";

  private static final int LAST_LOCATION = 7;
  private static final int LAST_LOCATION_OF_PACKAGE = 21;
  private static final int CHANGE_REQUEST = 59;
  private static final int CHECK_SETTINGS = 63;
  private static final int LAST_LOCATION_WITH_TAG = 80;

  // The fields of a change of a request.
  private static final int OPERATION = 1;
  private static final int LISTENER = 3;
  private static final int PENDING_INTENT = 4;
  private static final int CALLBACK = 5;
  private static final int RECEIPT = 6;
  private static final int ADD = 1;

  /**
   * In a SafeParcel, the number of a whole object, and the size that says that a longer follows.
   */
  private static final int OBJECT = 0x4f45;

  private static final int LONG_SIZE = 0xffff;

  private final Permissions permissions;
  private final Callbacks callbacks;
  private final Map<IBinder, Timers.Timer> due = new HashMap<>();

  public FusedLocation(Permissions permissions, Callbacks callbacks) {
    this.permissions = permissions;
    this.callbacks = callbacks;
  }

  /** What a client binds. Its only call asks for the service. */
  public IBinder broker() {
    return new Binder() {
      @Override
      protected boolean onTransact(int call, Parcel data, Parcel reply, int flags) {
        data.enforceInterface(BROKER);
        IBinder client = data.readStrongBinder();
        callbacks.post(
            () ->
                tell(
                    client,
                    parcel -> {
                      parcel.writeInt(0); // success
                      parcel.writeStrongBinder(FusedLocation.this);
                      parcel.writeInt(0); // no bundle
                    }));
        reply.writeNoException();
        return true;
      }
    };
  }

  @Override
  public String getInterfaceDescriptor() {
    return SERVICE;
  }

  @Override
  protected boolean onTransact(int call, Parcel data, Parcel reply, int flags) {
    data.enforceInterface(SERVICE);
    switch (call) {
      case LAST_LOCATION, LAST_LOCATION_OF_PACKAGE, LAST_LOCATION_WITH_TAG -> {
        if (mayLocate(reply)) {
          reply.writeTypedObject(fix(), 0);
        }
      }
      case CHANGE_REQUEST -> changeRequest(data, reply);
      case CHECK_SETTINGS -> {
        data.readInt();
        data.setDataPosition(endOfField(data, data.readInt()));
        IBinder client = data.readStrongBinder();
        callbacks.post(() -> tell(client, FusedLocation::writeSuccess));
        reply.writeNoException();
      }
      default -> Limits.record(LimitKind.PLAY_SERVICES);
    }
    return true;
  }

  private boolean mayLocate(Parcel reply) {
    boolean may =
        permissions.holds(Manifest.permission.ACCESS_COARSE_LOCATION)
            || permissions.holds(Manifest.permission.ACCESS_FINE_LOCATION);
    if (may) {
      reply.writeNoException();
    } else {
      reply.writeException(
          new SecurityException(
              "Client must have ACCESS_COARSE_LOCATION or ACCESS_FINE_LOCATION permission to"
                  + " perform any location operations."));
    }
    return may;
  }

  private void changeRequest(Parcel data, Parcel reply) {
    Map<Integer, IBinder> binders = new HashMap<>();
    boolean adds = true;
    data.readInt();
    for (int end = endOfField(data, data.readInt()); data.dataPosition() < end; ) {
      int header = data.readInt();
      int next = endOfField(data, header);
      switch (header & LONG_SIZE) {
        case OPERATION -> adds = data.readInt() == ADD;
        case LISTENER, CALLBACK, RECEIPT ->
            binders.put(header & LONG_SIZE, data.readStrongBinder());
        case PENDING_INTENT -> Limits.record(LimitKind.PLAY_SERVICES);
        default -> {}
      }
      data.setDataPosition(next);
    }
    IBinder client = binders.getOrDefault(CALLBACK, binders.get(LISTENER));
    callbacks.cancel(due.remove(client));
    if (!adds) {
      reply.writeNoException();
    } else if (!mayLocate(reply)) {
      return;
    } else if (client != null) {
      Consumer<Parcel> result =
          binders.containsKey(CALLBACK)
              ? FusedLocation::writeResult
              : parcel -> parcel.writeTypedObject(fix(), 0);
      due.put(client, callbacks.after(LocationService.FIRST_FIX, () -> tell(client, result)));
    }
    if (binders.get(RECEIPT) != null) {
      callbacks.post(() -> tell(binders.get(RECEIPT), FusedLocation::writeSuccess));
    }
  }

  private static Location fix() {
    return LocationService.fix(LocationManager.FUSED_PROVIDER);
  }

  /** Calls the first method of the client's interface. */
  private static void tell(IBinder client, Consumer<Parcel> arguments) throws RemoteException {
    Parcel data = Parcel.obtain();
    data.writeInterfaceToken(client.getInterfaceDescriptor());
    arguments.accept(data);
    client.transact(FIRST_CALL_TRANSACTION, data, Parcel.obtain(), 0);
  }

  /** An object whose first field is a status of 0. */
  private static void writeSuccess(Parcel parcel) {
    parcel.writeInt(1);
    writeField(
        parcel, OBJECT, () -> writeField(parcel, 1, () -> writeField(parcel, OBJECT, () -> {})));
  }

  /** An object whose first field is a list of one fix. */
  private static void writeResult(Parcel parcel) {
    Runnable list =
        () -> {
          parcel.writeInt(1);
          writeSized(parcel, () -> fix().writeToParcel(parcel, 0));
        };
    parcel.writeInt(1);
    writeField(parcel, OBJECT, () -> writeField(parcel, 1, list));
  }

  private static void writeField(Parcel parcel, int number, Runnable content) {
    parcel.writeInt(LONG_SIZE << 16 | number);
    writeSized(parcel, content);
  }

  private static void writeSized(Parcel parcel, Runnable content) {
    parcel.writeInt(0);
    int start = parcel.dataPosition();
    content.run();
    int end = parcel.dataPosition();
    parcel.setDataPosition(start - Integer.BYTES);
    parcel.writeInt(end - start);
    parcel.setDataPosition(end);
  }

  private static int endOfField(Parcel parcel, int header) {
    int size = header >>> 16 == LONG_SIZE ? parcel.readInt() : header >>> 16;
    return parcel.dataPosition() + size;
  }
}
