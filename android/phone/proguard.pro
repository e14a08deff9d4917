-target 1.7
-dontoptimize
-dontnote
-dontwarn sun.misc.**,com.google.protobuf.**,android.annotation.**
-dontusemixedcaseclassnames
-keepattributes SourceFile,LineNumberTable
-repackageclasses capuchin.library
-keep class capuchin.phone.Server { public static void main(java.lang.String[]); }
-keep class capuchin.phone.Agent { <init>(); }
-keepnames class capuchin.** { *; }

# Protobuf finds them by their names.
-keepclassmembers class * extends com.google.protobuf.GeneratedMessageLite { <fields>; }
-keepclassmembers enum * { public static **[] values(); }
