<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent"
    android:layout_height="match_parent"
    android:fitsSystemWindows="true"
    android:orientation="vertical">
  <Button
      android:id="@+id/satellite"
      android:layout_width="match_parent"
      android:layout_height="wrap_content"
      android:text="Satellite" />
  <androidx.fragment.app.FragmentContainerView
      android:id="@+id/map"
      android:name="com.google.android.gms.maps.SupportMapFragment"
      android:layout_width="match_parent"
      android:layout_height="match_parent" />
</LinearLayout>
