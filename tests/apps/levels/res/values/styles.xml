<resources>
  <style name="BelowTheBars" parent="android:Theme.Material.NoActionBar">
    <item name="android:windowOptOutEdgeToEdgeEnforcement">true</item>
  </style>
</resources>
