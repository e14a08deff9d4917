<!-- For test apps with a proguard.pro. After a change, renew the checksums with scripts/jars. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>capuchin</groupId>
  <artifactId>obfuscator</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>com.guardsquare</groupId>
      <artifactId>proguard-base</artifactId>
      <version>7.7.0</version>
    </dependency>
  </dependencies>
</project>
