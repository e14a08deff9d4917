<?xml version="1.0" encoding="utf-8"?>
<resources>
  <!-- It stands for the certificate of Play services. Its key was thrown away. -->
  <string-array name="font_certificates">
    <item>
      MIIB3DCCAWKgAwIBAgIUcMTqRra8kV+vwblsx4YBFDbTpdQwCgYIKoZIzj0EAwIw
      JDEQMA4GA1UECgwHRml4dHVyZTEQMA4GA1UEAwwHQW5kcm9pZDAgFw0yNzAxMDIx
      NjQzMTZaGA8yMDgxMTAwNTE2NDMxNlowJDEQMA4GA1UECgwHRml4dHVyZTEQMA4G
      A1UEAwwHQW5kcm9pZDB2MBAGByqGSM49AgEGBSuBBAAiA2IABI7Hckba5wzE0VBA
      +CQtmn8M+BcIS86NtxrmU6vCyl0FRyjbJEU0zSZ1e8o49a1PXvtnt8CFlodnZpR3
      9lf3Chs+JYggAWX1DJSxXn8/K8QQ9M+TCjxshTpckGZ5eLzGa6NTMFEwHQYDVR0O
      BBYEFC2vnGCx7MK5bYvUNhDbyFuzVLZkMB8GA1UdIwQYMBaAFC2vnGCx7MK5bYvU
      NhDbyFuzVLZkMA8GA1UdEwEB/wQFMAMBAf8wCgYIKoZIzj0EAwIDaAAwZQIxAKrT
      Xqzj2I1z/jClKFL0bFr9AOIdwEzcinW+z4MEwS7hqwxImVNitVhmEeNx3POg+wIw
      PfG1h7J0T3Wa6QzZpw6qqbFpPZckMfGIWm/lkWzEvVdRJ6m/LApwDk/6FImTNUVl
    </item>
  </string-array>
</resources>
