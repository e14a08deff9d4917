<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android" style="@style/Page"
    android:padding="16dp">
  <EditText android:id="@+id/title" style="@style/Row" android:hint="@string/what"
      android:inputType="textCapSentences" android:minHeight="56dp" />
  <EditText android:id="@+id/amount" style="@style/Row" android:hint="@string/amount"
      android:inputType="numberDecimal" android:minHeight="56dp" />
  <Button android:id="@+id/save" style="@style/MainButton" android:text="@string/save" />
</LinearLayout>
