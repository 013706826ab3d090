package dev.snowtag.tagging.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.tagging.config.Environment;
import dev.snowtag.tagging.config.Lines;
import dev.snowtag.tagging.config.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplicationsTest {
  private static final String MANIFEST = "META-INF/MANIFEST.MF";
  private static final String MAIN = "Main-Class: com.acme.Job\n";

  private final Properties properties = new Properties();
  private final Map<String, String> variables = new HashMap<>();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "com.acme.Job --password secret, lib/a.jar, com.acme.Job",
    "acme.app/com.acme.Job secret, '', com.acme.Job",
    "C:\\jobs\\orders.jar secret, C:\\jobs\\orders.jar;agent.jar, orders",
    "/opt/my jobs/orders-2.1.jar secret.jar, /opt/my jobs/orders-2.1.jar, orders",
    "org.apache.catalina.startup.Bootstrap start, bootstrap.jar, tomcat"
  })
  void theAppIsTheMainClassOrJarWithoutArguments(String command, String classPath, String app) {
    properties.putAll(Map.of("sun.java.command", command, "java.class.path", classPath));
    assertThat(application("").name).isEqualTo(app);
  }

  @ParameterizedTest
  @CsvSource({
    "billing-4.12.0.jar, billing",
    "billing-4.12.0-SNAPSHOT-jar-with-dependencies.jar, billing",
    "billing_2.13-1.0.jar, billing",
    "billing-1-SNAPSHOT.war, billing",
    "billing-v7.jar, billing",
    "billing-20270103.141500-3.jar, billing",
    "billing-2027-01-03.jar, billing",
    "billing-3f9a1c7.jar, billing",
    "billing-3f9a1c7-SNAPSHOT.jar, billing",
    "s3-sync-1.0.jar, s3-sync",
    "form-1099-export.jar, form-1099-export",
    "data-defaced.jar, data-defaced",
    "billing.jar, billing"
  })
  void aJarsNameStaysTheSameFromReleaseToRelease(String file, String name) {
    assertThat(Builds.withoutVersion(file)).isEqualTo(name);
  }

  @Test
  void aChosenNameComesBeforeTheMainClass() {
    properties.put("sun.java.command", "com.acme.Job");
    variables.put("SPRING_APPLICATION_NAME", "boot");
    assertThat(application("").name).isEqualTo("boot");
    variables.put("OTEL_RESOURCE_ATTRIBUTES", "service.version=7,service.name=orders,c=d");
    assertThat(application("").name).isEqualTo("orders");
    assertThat(application("").version).isEqualTo("7");
    variables.put("OTEL_SERVICE_NAME", "billing");
    assertThat(application("").name).isEqualTo("billing");
    assertThat(application("app=mine").name).isEqualTo("mine");
  }

  @Test
  void theVersionAndCommitAreThoseOfTheJarAndNotOfItsLibraries() throws IOException {
    String library = "META-INF/maven/org.lib/lib/pom.properties";
    String own = "META-INF/maven/com.acme/billing/pom.properties";
    start(library, "version=9", own, "version=4.12.0", "git.properties", "git.commit.id=3f9a1c7");
    assertThat(application(""))
        .extracting("name", "version", "commit")
        .containsExactly("app", "4.12.0", "3f9a1c7");
    start(library, "version=9");
    assertThat(application("").version).isNull();
    start(own, "version=4", "git.properties", "git.build.version=9\ngit.commit.id=3f9a1c7");
    assertThat(application("")).extracting("version", "commit").containsExactly("4", null);
  }

  @Test
  void aJarThatCannotBeReadStillNamesTheApp() throws IOException {
    start("git.properties", "git.commit.id=\\u12");
    assertThat(application("").name).isEqualTo("app");
    Files.writeString(folder.resolve("app.jar"), "no zip");
    assertThat(application("").name).isEqualTo("app");
  }

  @Test
  void aBuildToolsWorkerIsNamedAfterItsProject() throws IOException {
    properties.put(
        "sun.java.command",
        "worker.org.gradle.process.internal.worker.GradleWorkerMain 'Gradle Test Executor 1'");
    properties.put("user.dir", Files.createDirectory(folder.resolve("module")).toString());
    assertThat(application("").name).isEqualTo("module");
    Files.writeString(
        folder.resolve("module/settings.gradle.kts"), "rootProject.name = \"billing\"");
    assertThat(application("").name).isEqualTo("billing");
  }

  @Test
  @EnabledIfSystemProperty(named = "surefire.test.class.path", matches = ".*")
  void surefiresJvmIsNamedAfterThisModule() {
    properties.putAll(System.getProperties());
    assertThat(application("").name).isEqualTo("snowtag-tagging");
  }

  /** As if {@code java -jar} had started a jar with these files and their texts. */
  private void start(String... files) throws IOException {
    Path jar = folder.resolve("app.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry(MANIFEST));
      zip.write(MAIN.getBytes(UTF_8));
      for (int i = 0; i < files.length; i += 2) {
        zip.putNextEntry(new ZipEntry(files[i]));
        zip.write(files[i + 1].getBytes(UTF_8));
      }
    }
    properties.putAll(
        Map.of("sun.java.command", jar.toString(), "java.class.path", jar.toString()));
  }

  private Application application(String flag) {
    Environment environment = new Environment(properties, variables);
    Options options = new Options(flag, environment, new Lines());
    return new Applications(options, environment, new Lines()).ofThisJvm(null);
  }
}
