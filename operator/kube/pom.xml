<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.hugepg</groupId>
    <artifactId>hugepg</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>hugepg-kube</artifactId>
  <description>Reads Kubernetes objects into core's terms, for both the operator and the plugin.</description>

  <dependencies>
    <dependency>
      <groupId>io.hugepg</groupId>
      <artifactId>hugepg-crds</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.hugepg</groupId>
      <artifactId>hugepg-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-server-mock</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../images/scripts</directory>
        <targetPath>scripts</targetPath>
      </resource>
    </resources>
  </build>
</project>
