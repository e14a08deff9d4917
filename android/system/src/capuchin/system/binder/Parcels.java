package capuchin.system.binder;

import android.content.Intent;
import android.os.Bundle;
import android.os.Parcel;
import android.os.Parcelable;
import android.os.TransactionTooLargeException;

/** Passes values through a Parcel, so that, as across Binder, the two sides share no object. */
public final class Parcels {
  private static final int BINDER_BUFFER_BYTES = 1 << 20;

  private Parcels() {}

  public static Intent copy(Intent intent) {
    return copy(intent, Intent.CREATOR);
  }

  public static Bundle copy(Bundle bundle) {
    return copy(bundle, Bundle.CREATOR);
  }

  /** Throws what Binder throws for a value that does not fit its buffer. */
  public static void checkSize(Parcelable value) throws TransactionTooLargeException {
    Parcel parcel = Parcel.obtain();
    try {
      parcel.writeTypedObject(value, 0);
      if (parcel.dataSize() > BINDER_BUFFER_BYTES) {
        throw Refusal.of(
            new TransactionTooLargeException("data parcel size " + parcel.dataSize() + " bytes"));
      }
    } finally {
      parcel.recycle();
    }
  }

  /** Null stays null. */
  public static <T extends Parcelable> T copy(T value, Parcelable.Creator<T> creator) {
    if (value == null) {
      return null;
    }
    Parcel parcel = Parcel.obtain();
    try {
      value.writeToParcel(parcel, 0);
      parcel.setDataPosition(0);
      return creator.createFromParcel(parcel);
    } finally {
      parcel.recycle();
    }
  }
}
