package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.sql.SqlContext;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.stage.StageLocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** What one routine's SnowflakeFile and SnowflakeSecrets may reach. */
final class HandlerServices {
  private record Home(Catalog catalog, String database, String schema) implements SqlContext {}

  private final Secrets secrets;
  private final ScopedUrls urls;
  private final Session owner;
  private final Home home;
  private volatile Map<String, ObjectName> aliases;

  HandlerServices(Definition definition, Secrets secrets, ScopedUrls urls, Session owner) {
    this.secrets = secrets;
    this.urls = urls;
    this.owner = owner;
    this.home = new Home(owner.catalog(), definition.name().database(), definition.name().schema());
    this.aliases = definition.code().secrets();
  }

  void setSecrets(Map<String, ObjectName> byAlias) {
    aliases = byAlias;
  }

  /** Answers a stand-in: with a secret's properties, or with a file's path. */
  Object find(String kind, String name) {
    try {
      return kind.equals("secret") ? secret(name) : file(name, kind.equals("scoped file"));
    } catch (SqlError e) {
      // The handler may catch it, as it could not an error of the emulator's.
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private Map<String, String> secret(String alias) {
    ObjectName name = aliases.get(alias);
    if (name == null) {
      throw new IllegalArgumentException("The routine's SECRETS clause has no '" + alias + "'.");
    }
    return secrets.propertiesOf(name);
  }

  private Path file(String url, boolean scopedOnly) {
    StageLocation location = urls.find(url);
    if (location == null && scopedOnly) {
      throw new IllegalArgumentException("'" + url + "' is not from BUILD_SCOPED_FILE_URL.");
    }
    Path file =
        (location != null ? location : owner.stages().locate(url, owner.user(), home)).resolve();
    if (!Files.isRegularFile(file)) {
      throw SqlError.fileNotFound(location == null ? url : location.path());
    }
    return file;
  }
}
