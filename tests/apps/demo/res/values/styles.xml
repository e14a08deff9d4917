<resources>
  <color name="primary">#00695C</color>
  <color name="primary_dark">#004D40</color>
  <color name="on_primary">#FFFFFF</color>

  <style name="Splitter" parent="android:Theme.Material.Light.DarkActionBar">
    <item name="android:colorPrimary">@color/primary</item>
    <item name="android:colorPrimaryDark">@color/primary_dark</item>
    <item name="android:colorAccent">@color/primary</item>
  </style>

  <style name="Row">
    <item name="android:layout_width">match_parent</item>
    <item name="android:layout_height">wrap_content</item>
  </style>

  <style name="Page">
    <item name="android:layout_width">match_parent</item>
    <item name="android:layout_height">match_parent</item>
    <item name="android:orientation">vertical</item>
  </style>

  <style name="MainButton" parent="android:Widget.Material.Button.Colored">
    <item name="android:layout_width">match_parent</item>
    <item name="android:layout_height">56dp</item>
    <item name="android:layout_margin">12dp</item>
  </style>
</resources>
