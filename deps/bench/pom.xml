<!-- The translator's baseline in the benchmark. After a change, renew the checksums with scripts/jars. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>capuchin</groupId>
  <artifactId>bench</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>de.femtopedia.dex2jar</groupId>
      <artifactId>dex-tools</artifactId>
      <version>2.4.38</version>
    </dependency>
  </dependencies>
</project>
