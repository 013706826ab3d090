package com.example.routines;

import static com.example.support.Snowflake.requestsOf;
import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.types.DataTypes.StringType;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.pipelines.OnEmulator;
import dev.snowtag.core.StoredProcedure;
import dev.snowtag.core.sproc.JavaSProc0;
import dev.snowtag.core.types.CloudProviderToken;
import dev.snowtag.core.types.SnowflakeFile;
import dev.snowtag.core.types.SnowflakeSecrets;
import dev.snowtag.core.types.UsernamePassword;
import dev.snowtag.core.udf.JavaUDF1;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Snowflake lends a handler, and what it denies. */
class HandlerServicesTest extends OnEmulator {
  private static String read(SnowflakeFile file) {
    try (InputStream in = file.getInputStream()) {
      return file.getSize() + ":" + new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aFunctionReadsAStagedFile() {
    run("create stage docs");
    stage("@docs/", "a.txt", "hello");
    JavaUDF1<String, String> scoped = url -> read(SnowflakeFile.newInstance(url));
    JavaUDF1<String, String> own = url -> read(SnowflakeFile.newInstanceFromOwnerFileUrl(url));
    session.udf().registerTemporary("scoped", scoped, StringType, StringType);
    session.udf().registerTemporary("own", own, StringType, StringType);

    assertThat(
            rows(
                session.sql(
                    "select scoped(build_scoped_file_url(@docs, 'a.txt')), own('@docs/a.txt')")))
        .containsExactly("5:hello,5:hello");
    assertThatThrownBy(() -> run("select scoped('@docs/a.txt')")).hasMessageContaining("scoped");
  }

  @Test
  void aFunctionReadsItsSecrets() {
    run("create secret key type = generic_string secret_string = 'hush'");
    run("create secret login type = password username = 'ann' password = 'pst'");
    JavaUDF1<String, String> reveal =
        name -> {
          SnowflakeSecrets secrets = SnowflakeSecrets.newInstance();
          if (!secrets.getSecretType(name).equals("PASSWORD")) {
            return secrets.getGenericSecretString(name);
          }
          UsernamePassword login = secrets.getUsernamePassword(name);
          return login.getUsername() + ":" + login.getPassword();
        };
    session.udf().registerTemporary("reveal", reveal, StringType, StringType);
    run(
        "alter function reveal(varchar) set external_access_integrations = (web),"
            + " secrets = ('k' = key, 'l' = login)");

    assertThat(rows(session.sql("select reveal('k'), reveal('l')")))
        .containsExactly("hush,ann:pst");
    assertThatThrownBy(() -> run("select reveal('other')")).hasMessageContaining("other");
  }

  /**
   * The emulator has no tokens, as they come from outside, so a class stands in for Snowflake's.
   */
  @Test
  void tokensComeFromSnowflakesClass(@TempDir Path classes) throws Exception {
    Path source =
        Files.writeString(
            classes.resolve("SnowflakeSecrets.java"),
            """
            package com.snowflake.snowpark_java.types;
            public class SnowflakeSecrets {
              public record Token(String getAccessKeyId, String getSecretAccessKey, String getToken) {}
              public static SnowflakeSecrets newInstance() { return new SnowflakeSecrets(); }
              public String getOAuthAccessToken(String name) { return "oauth " + name; }
              public Token getCloudProviderToken(String name) { return new Token("id", "key", name); }
            }""");
    ToolProvider.getSystemJavaCompiler()
        .run(
            null, null, null, "-proc:none", "-cp", "", "-d", classes.toString(), source.toString());
    URL[] path = {
      classes.toUri().toURL(), folderOf(SnowflakeSecrets.class), folderOf(Tokens.class)
    };

    try (URLClassLoader handler = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      Object tokens = handler.loadClass(Tokens.class.getName()).getConstructor().newInstance();
      assertThat(((Callable<?>) tokens).call()).isEqualTo("oauth a, id, key, b");
    }
  }

  public static final class Tokens implements Callable<String> {
    @Override
    public String call() {
      SnowflakeSecrets secrets = SnowflakeSecrets.newInstance();
      CloudProviderToken cloud = secrets.getCloudProviderToken("b");
      return String.join(
          ", ",
          secrets.getOAuthAccessToken("a"),
          cloud.getAccessKeyId(),
          cloud.getSecretAccessKey(),
          cloud.getToken());
    }
  }

  private static URL folderOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  @Test
  void outsideSnowflakeTheyAreRefused() {
    assertThatThrownBy(() -> SnowflakeFile.newInstance("@docs/a.txt"))
        .hasMessageContaining("only inside");
    assertThatThrownBy(new SnowflakeFile()::getSize).hasMessageContaining("newInstance");
    assertThatThrownBy(() -> new SnowflakeSecrets().getSecretType("a"))
        .hasMessageContaining("newInstance");
  }

  @Test
  void aProcedureSendsQueriesFromItsOwnThreadAlone() {
    JavaSProc0<String> parallel =
        inside -> CompletableFuture.supplyAsync(() -> "n" + inside.range(1).count()).join();
    StoredProcedure procedure = session.sproc().registerTemporary(parallel, StringType);

    assertThat(
            requestsOf(
                () ->
                    assertThatThrownBy(session.storedProcedure(procedure)::collect)
                        .hasMessageContaining("only from the thread")))
        .noneMatch(request -> request.sql().contains("GENERATOR"));
  }
}
