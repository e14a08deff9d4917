package com.google.android.gms.maps;

/** Has the name of the class that only Play services can make. */
public interface GoogleMap {
  void clear();
}
