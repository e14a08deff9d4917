<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Row"
    android:paddingHorizontal="24dp" android:paddingVertical="18dp">
  <TextView android:id="@+id/title" android:layout_width="0dp" android:layout_height="wrap_content"
      android:layout_weight="1" android:textSize="18sp"
      android:textColor="?android:textColorPrimary" />
  <TextView android:id="@+id/amount" android:layout_width="wrap_content"
      android:layout_height="wrap_content" android:textSize="18sp"
      android:textColor="@color/primary" />
</LinearLayout>
