<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.snowtag</groupId>
    <artifactId>snowtag-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>snowtag-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>Snowtag Maven plugin</name>
  <description>Runs a project's tests under the agent, and checks their queries against a baseline.</description>

  <prerequisites>
    <maven>3.6.3</maven>
  </prerequisites>

  <properties>
    <plugin-tools.version>3.15.1</plugin-tools.version>
  </properties>

  <dependencies>
    <!-- The plugin calls neither: it hands the first to the tests' JVMs, and starts the second. -->
    <dependency>
      <groupId>dev.snowtag</groupId>
      <artifactId>snowtag-agent</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.snowtag</groupId>
      <artifactId>snowtag-cli</artifactId>
      <scope>runtime</scope>
    </dependency>
    <!-- Keeps the CLI's SLF4J from warning that it has no provider. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>3.9.9</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>snowtag</goalPrefix>
          <!-- No dependency has a goal, so none is searched for one. -->
          <mojoDependencies>
            <dependency>dev.snowtag:none</dependency>
          </mojoDependencies>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
