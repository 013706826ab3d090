<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.snowtag</groupId>
    <artifactId>snowtag-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>snowtag-agent</artifactId>
  <name>Snowtag agent</name>
  <description>The Java agent that tags every statement of snowflake-jdbc.</description>

  <properties>
    <!-- Java 8 bytecode. Animal Sniffer checks the API, because release 8 would hide StackWalker. -->
    <maven.compiler.release/>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
  </properties>

  <!-- All are shaded in, so nobody who depends on the agent gets them. -->
  <dependencies>
    <dependency>
      <groupId>dev.snowtag</groupId>
      <artifactId>snowtag-tagging</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <version>1.18.17</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <finalName>snowtag-agent</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Else a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>animal-sniffer-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <relocations>
                <relocation>
                  <pattern>dev.snowtag.tags.internal</pattern>
                  <shadedPattern>dev.snowtag.agent.shaded.tags</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.snowtag.tagging</pattern>
                  <shadedPattern>dev.snowtag.agent.shaded.tagging</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.snowtag.sqltext</pattern>
                  <shadedPattern>dev.snowtag.agent.shaded.sqltext</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>net.bytebuddy.jar</pattern>
                  <shadedPattern>dev.snowtag.agent.shaded.bytebuddy.jar</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>net.bytebuddy.utility</pattern>
                  <shadedPattern>dev.snowtag.agent.shaded.bytebuddy.utility</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.slf4j</pattern>
                  <shadedPattern>dev.snowtag.agent.shaded.slf4j</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>**/package-info.class</exclude>
                  </excludes>
                </filter>
                <!-- The application brings Tag and @QueryTag, in its own version. -->
                <filter>
                  <artifact>dev.snowtag:snowtag-tags</artifact>
                  <includes>
                    <include>dev/snowtag/tags/internal/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>net.bytebuddy:byte-buddy</artifact>
                  <includes>
                    <include>net/bytebuddy/jar/asm/*</include>
                    <include>net/bytebuddy/utility/StreamDrainer.class</include>
                    <include>META-INF/LICENSE</include>
                    <include>META-INF/NOTICE</include>
                    <include>META-INF/licenses/*</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Premain-Class>dev.snowtag.agent.SnowtagAgent</Premain-Class>
                    <Agent-Class>dev.snowtag.agent.SnowtagAgent</Agent-Class>
                    <Can-Retransform-Classes>true</Can-Retransform-Classes>
                    <Implementation-Title>Snowtag agent</Implementation-Title>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
