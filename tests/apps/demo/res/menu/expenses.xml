<menu xmlns:android="http://schemas.android.com/apk/res/android">
  <item android:id="@+id/settle_up" android:title="@string/settle_up" />
  <item android:id="@+id/undo" android:title="@string/undo" />
</menu>
