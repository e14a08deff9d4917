<!-- Android at API level 36, for the runtime and for tests/phone/check-apis. After a change, renew the checksums with scripts/jars. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>capuchin</groupId>
  <artifactId>api-36</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.robolectric</groupId>
      <artifactId>android-all</artifactId>
      <version>16-robolectric-13921718-2</version>
    </dependency>
  </dependencies>
</project>
