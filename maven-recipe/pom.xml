<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.snowtag</groupId>
    <artifactId>snowtag-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>snowtag-maven-recipe</artifactId>
  <name>Snowtag maven-recipe</name>
  <description>A small project whose build fails on new SQL, as docs/check.md describes.</description>

  <properties>
    <agent.jar>${project.basedir}/../agent/target/snowtag-agent.jar</agent.jar>
    <cli.jar>${project.basedir}/../cli/target/snowtag.jar</cli.jar>
    <baseline.update>false</baseline.update>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.snowtag</groupId>
      <artifactId>snowtag-emulator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.snowflake</groupId>
      <artifactId>snowflake-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- These two only have the jars built first. -->
    <dependency>
      <groupId>dev.snowtag</groupId>
      <artifactId>snowtag-agent</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.snowtag</groupId>
      <artifactId>snowtag-cli</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>"-javaagent:${agent.jar}=journal=target/journal,run=${maven.build.timestamp}"</argLine>
          <!-- Whichever tests of other modules -Dit.test picks, the check needs a run. -->
          <test>*IT</test>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <skip>${skipTests}</skip>
              <executable>${java.home}/bin/java</executable>
              <commandlineArgs>
                -jar "${cli.jar}" check ${maven.build.timestamp} --journal target/journal
                --baseline queries.txt --update=${baseline.update} --source .
              </commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- With no tests there is no run to check. -->
    <profile>
      <id>without-tests</id>
      <activation>
        <property><name>maven.test.skip</name></property>
      </activation>
      <properties><skipTests>true</skipTests></properties>
    </profile>
    <profile>
      <id>release</id>
      <properties><skipTests>true</skipTests></properties>
    </profile>
  </profiles>
</project>
