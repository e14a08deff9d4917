<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Page">
  <LinearLayout style="@style/Row" android:orientation="vertical" android:padding="24dp"
      android:background="@color/primary">
    <TextView style="@style/Row" android:text="@string/total" android:textColor="@color/on_primary" />
    <TextView android:id="@+id/total" style="@style/Row" android:textSize="40sp"
        android:textColor="@color/on_primary" android:fontFamily="sans-serif-light" />
  </LinearLayout>
  <ListView android:id="@+id/expenses" style="@style/Row" android:layout_height="0dp"
      android:layout_weight="1" />
  <TextView android:id="@+id/empty" style="@style/Row" android:layout_height="0dp"
      android:layout_weight="1" android:gravity="center" android:text="@string/no_expenses" />
  <Button android:id="@+id/add" style="@style/MainButton" android:text="@string/add_expense" />
</LinearLayout>
