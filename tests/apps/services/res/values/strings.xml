<resources>
  <string name="hint">Search</string>
</resources>
