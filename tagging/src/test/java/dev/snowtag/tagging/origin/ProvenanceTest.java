package dev.snowtag.tagging.origin;

import static dev.snowtag.tagging.origin.Provenance.Verdict.NOTHING;
import static dev.snowtag.tagging.origin.Provenance.Verdict.OWN;
import static dev.snowtag.tagging.origin.Provenance.Verdict.STRANGER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.tagging.config.Environment;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProvenanceTest {
  private static final String LICENCE = "META-INF/LICENSE";

  @TempDir Path folder;

  private final Properties properties = new Properties();

  @ParameterizedTest
  @CsvSource({
    "com.acme.billing.db, com.acme",
    "org.apache.hop.core, org.apache.hop",
    "org.springframework.samples.petclinic, org.springframework.samples",
    "org.apache.spark.examples.sql, org.apache.spark.examples",
    "io.github.ana.shop, io.github.ana",
    "uk.co.acme.shop, uk.co.acme",
    "billing.dao, billing"
  })
  void aPackageTellsItsMaker(String name, String maker) {
    assertThat(Makers.of(name)).isEqualTo(maker);
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.maven.surefire.booter.ForkedBooter, true",
    "org.apache.catalina.startup.Bootstrap, true",
    "org.apache.spark.deploy.SparkSubmit, true",
    "org.springframework.boot.loader.launch.JarLauncher, true",
    "sqlline.SqlLine, true",
    "clojure.main, true",
    "org.apache.hop.run.HopRun, false",
    "org.springframework.samples.petclinic.PetClinicApplication, false",
    "org.apache.beam.examples.WordCount, false",
    "com.acme.Job, false"
  })
  void aLauncherIsKnownByItsMainClass(String main, boolean isLauncher) {
    assertThat(Launchers.isLauncher(main)).isEqualTo(isLauncher);
  }

  @ParameterizedTest
  @CsvSource({
    "/shop/target/test-classes/, true",
    "/shop/target/scala-2.13/test-classes/, true",
    "/shop/build/classes/kotlin/integrationTest/, true",
    "/shop/out/test/shop/, true",
    "/shop/bin/test/, true",
    "/lib/shop-1.0-tests.jar, true",
    "/test/shop/target/classes/, false",
    "/contests/build/classes/java/main/, false",
    "/opt/test/, false"
  })
  void testCodeIsKnownByItsFolder(String path, boolean isOfTests) {
    assertThat(BuildFolders.isOfTests(path)).isEqualTo(isOfTests);
  }

  @Test
  void aJarIsAStrangersOnlyIfItSaysSo() throws IOException {
    start("com.acme.Job", group("com.acme"));
    assertThat(judge("com.acme.dao.Orders", jar("own", LICENCE))).isEqualTo(OWN);
    assertThat(judge("org.other.Pool", jar("maven", group("org.other")))).isEqualTo(STRANGER);
    assertThat(judge("org.other.Pool", jar("licensed", LICENCE))).isEqualTo(STRANGER);
    assertThat(judge("com.oldname.Dao", jar("module", group("com.acme.data")))).isEqualTo(NOTHING);
    assertThat(judge("com.oldname.Dao", jar("bare"))).isEqualTo(NOTHING);
  }

  @Test
  void aLauncherNeverMakesItsJobAStranger() throws IOException {
    URL job = jar("job", group("com.acme"));
    URL known = start("org.apache.spark.deploy.SparkSubmit");
    assertThat(judge("org.apache.spark.deploy.Runner", known)).isEqualTo(NOTHING);
    assertThat(judge("com.acme.Job", job)).isEqualTo(NOTHING);
    start("org.unheard.Wrapper", group("org.unheard"), LICENCE);
    assertThat(judge("com.acme.Job", job)).isEqualTo(NOTHING);
    start("org.unheard.Server", group("org.unheard"));
    assertThat(provenance().of("com.acme.Plugin", job, false)).isEqualTo(NOTHING);
  }

  @Test
  void underATestRunnerTheBuildsFoldersAreTheApplication() throws IOException {
    URL classes = classes("target/classes", "org/apache/ledger");
    properties.put("sun.java.command", "org.apache.maven.surefire.booter.ForkedBooter");
    properties.put("java.class.path", folder.resolve("target/classes").toString());
    assertThat(judge("org.apache.ledger.Ledger", classes)).isEqualTo(OWN);
    assertThat(judge("org.apache.ledger.core.Dao", jar("module", LICENCE))).isEqualTo(OWN);
    assertThat(judge("org.other.Pool", jar("pool", LICENCE))).isEqualTo(STRANGER);
  }

  @Test
  void aWebApplicationsPatchOfALibraryDoesNotMakeThatLibraryItsOwn() throws IOException {
    URL classes = classes("shop/WEB-INF/classes", "com/acme/web", "org/hibernate/dialect");
    Files.createDirectory(folder.resolve("shop/WEB-INF/lib"));
    assertThat(judge("org.hibernate.dialect.Snow", classes)).isEqualTo(OWN);
    assertThat(judge("org.hibernate.dialect.H2", jar("shop/WEB-INF/lib/orm"))).isEqualTo(NOTHING);
    assertThat(judge("com.acme.Dao", jar("shop/WEB-INF/lib/dao", LICENCE))).isEqualTo(OWN);
    assertThat(judge("org.other.Pool", jar("shop/WEB-INF/lib/pool", LICENCE))).isEqualTo(STRANGER);
  }

  private Provenance.Verdict judge(String className, URL location) throws IOException {
    return provenance().of(className, location, true);
  }

  private Provenance provenance() {
    return new Provenance(new Environment(properties, Map.of()));
  }

  private static String group(String id) {
    return "META-INF/maven/" + id + "/artifact/pom.properties";
  }

  private URL start(String main, String... files) throws IOException {
    properties.put("sun.java.command", folder.resolve(main + ".jar").toString());
    return jar(main, files);
  }

  /** Its name is also its main class. */
  private URL jar(String name, String... files) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", name);
    Path jar = folder.resolve(name + ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (String file : files) {
        out.putNextEntry(new ZipEntry(file));
      }
    }
    return jar.toUri().toURL();
  }

  private URL classes(String root, String... packages) throws IOException {
    for (String name : packages) {
      Files.createFile(
          Files.createDirectories(folder.resolve(root).resolve(name)).resolve("A.class"));
    }
    return folder.resolve(root).toUri().toURL();
  }
}
