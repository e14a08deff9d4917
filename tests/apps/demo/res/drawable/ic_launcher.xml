<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="48dp" android:height="48dp" android:viewportWidth="48" android:viewportHeight="48">
  <path android:fillColor="#00695C" android:pathData="M22,4a20,20 0,0 0,0 40z" />
  <path android:fillColor="#FFB300" android:pathData="M26,4a20,20 0,0 1,0 40z" />
</vector>
