<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Page"
    android:padding="16dp">
  <TextView style="@style/Row" android:text="@string/who" android:textSize="20sp"
      android:padding="8dp" />
  <ListView android:id="@+id/people" style="@style/Row" android:choiceMode="multipleChoice" />
  <Button android:id="@+id/split" style="@style/MainButton" android:text="@string/split" />
  <TextView android:id="@+id/share" style="@style/Row" android:gravity="center"
      android:textSize="28sp" android:textColor="@color/primary" />
</LinearLayout>
