package capuchin.runtime.intents;

import android.app.ActivityThread;
import android.app.Application;
import android.content.ContentResolver;
import android.content.ContentValues;
import android.content.Intent;
import android.database.Cursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.Parcel;
import capuchin.agent.calls.Extras;
import capuchin.jvm.limits.LimitKind;
import capuchin.jvm.limits.Limits;
import capuchin.protocol.Extra;
import capuchin.protocol.SendIntent;
import capuchin.runtime.shadows.os.ShadowParcel;
import java.io.IOException;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;

/** Intents as the engine describes them, in both directions. */
public final class Intents {
  private static final int MAX_NOTED_BYTES = 8 << 10;

  private Intents() {}

  /** On a thread of the app's. Empty if they cannot be built. */
  public static Optional<Intent> withExtras(
      Intent intent, SendIntent described, ClassLoader classes) {
    Optional<Intent> whole = new Extras(classes).addTo(intent, described);
    if (whole.isEmpty()) {
      Limits.count(LimitKind.INTENT_EXTRAS);
    }
    return whole;
  }

  /** Extras that are large, or hold what lives only in this process, are left out. */
  public static SendIntent describe(Intent intent) {
    SendIntent.Builder described =
        SendIntent.newBuilder()
            .setComponent(intent.getComponent().getClassName())
            .setAction(Objects.toString(intent.getAction(), ""))
            .setData(Objects.toString(intent.getData(), ""))
            .setType(Objects.toString(intent.getType(), ""));
    if (intent.getCategories() != null) {
      described.addAllCategories(intent.getCategories());
    }
    Bundle extras = intent.getExtras();
    Parcel parcel = Parcel.obtain();
    try {
      parcel.writeBundle(extras);
      if (extras != null && parcel.dataSize() <= MAX_NOTED_BYTES && ShadowParcel.isPlain(parcel)) {
        described.addExtras(
            Extra.newBuilder()
                .setType(Extras.PARCEL)
                .setValue(Base64.getEncoder().encodeToString(parcel.marshall())));
      }
    } finally {
      parcel.recycle();
    }
    return described.build();
  }

  /** Calls one of the app's providers as another app would, on a thread of the app's. */
  public static void callProvider(SendIntent call) {
    Application app = ActivityThread.currentApplication();
    if (app == null) {
      return;
    }
    ContentResolver resolver = app.getContentResolver();
    Uri uri = Uri.parse(call.getData());
    try {
      switch (call.getAction()) {
        case "insert" -> resolver.insert(uri, new ContentValues());
        case "update" -> resolver.update(uri, new ContentValues(), null, null);
        case "delete" -> resolver.delete(uri, null, null);
        case "getType" -> resolver.getType(uri);
        case "openFile" -> Objects.requireNonNull(resolver.openInputStream(uri)).close();
        default -> {
          try (Cursor rows = resolver.query(uri, null, null, null)) {
            Objects.requireNonNull(rows).moveToFirst();
          }
        }
      }
    } catch (IOException | RuntimeException e) {
      // Binder hands it to the caller, or logs it. Only an Error ends the provider's process.
      System.err.println("The provider answered " + uri + " with " + e);
    }
  }
}
