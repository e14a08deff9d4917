# The stand-in SDK has the hidden members of Android and of the JDK, and lacks some classes that they name.
-dontwarn android.**
-dontwarn com.android.**
-dontwarn jdk.**
-dontwarn sun.**
