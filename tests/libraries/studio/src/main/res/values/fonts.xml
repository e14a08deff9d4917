<?xml version="1.0" encoding="utf-8"?>
<resources>
  <!-- This is no provider's certificate, so on a phone the font fails to load. -->
  <string-array name="font_certificates">
    <item>AAAA</item>
  </string-array>
</resources>
