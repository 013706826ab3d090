<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.snowtag</groupId>
    <artifactId>snowtag-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>snowtag-sql-text</artifactId>
  <name>Snowtag SQL text</name>
  <description>The one SQL lexer, and what follows from its tokens.</description>

  <properties>
    <!-- Java 8 bytecode. Animal Sniffer checks the API, because release 8 would hide StackWalker. -->
    <maven.compiler.release/>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
    <!-- It has no API for applications. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>animal-sniffer-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
