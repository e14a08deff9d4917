package capuchin.system.binder;

import android.content.Intent;
import android.os.Bundle;
import android.os.Parcel;
import android.os.Parcelable;

/** Passes values through a Parcel, so that, as across Binder, the two sides share no object. */
public final class Parcels {
  private Parcels() {}

  public static Intent copy(Intent intent) {
    return copy(intent, Intent.CREATOR);
  }

  public static Bundle copy(Bundle bundle) {
    return copy(bundle, Bundle.CREATOR);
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
