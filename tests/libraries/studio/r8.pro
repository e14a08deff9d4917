# Moves all classes into one package, as newer versions of the Gradle plugin do by default.
-repackageclasses
