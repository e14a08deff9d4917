<?xml version="1.0" encoding="utf-8"?>
<font-family xmlns:app="http://schemas.android.com/apk/res-auto"
    app:fontProviderAuthority="com.google.android.gms.fonts"
    app:fontProviderCerts="@array/font_certificates"
    app:fontProviderPackage="com.google.android.gms"
    app:fontProviderQuery="Lato" />
