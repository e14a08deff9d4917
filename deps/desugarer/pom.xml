<!-- For the code that runs on phones. It reads Java 25, which the older one in deps/obfuscator does not; that one maps inlined lines rightly. After a change, renew the checksums with scripts/jars. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>capuchin</groupId>
  <artifactId>desugarer</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>com.guardsquare</groupId>
      <artifactId>proguard-base</artifactId>
      <version>7.8.1</version>
    </dependency>
  </dependencies>
</project>
