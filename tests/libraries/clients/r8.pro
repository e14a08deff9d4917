# Jackson brings no rules of its own.
-keep class org.example.clients.Jackson* { *; }
-keepnames class com.fasterxml.jackson.** { *; }
-keepclassmembers enum com.fasterxml.jackson.** { *; }
-dontwarn java.beans.**
-dontwarn org.slf4j.**
-dontwarn org.w3c.dom.bootstrap.**
