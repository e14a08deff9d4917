<?xml version="1.0" encoding="utf-8"?>
<font-family xmlns:android="http://schemas.android.com/apk/res/android"
    android:fontProviderAuthority="com.google.android.gms.fonts"
    android:fontProviderCerts="@array/font_certificates"
    android:fontProviderPackage="com.google.android.gms"
    android:fontProviderQuery="name=Lato&amp;weight=700" />
