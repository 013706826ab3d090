package dev.snowtag.emulator.internal.files.load;

import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.Duck;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.sql.Plan;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Value;
import dev.snowtag.emulator.internal.stage.StagedFile;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which files each table has loaded. It is a table in DuckDB, so that it is committed and rolled
 * back with the rows. A table is known by its storage, so one that is replaced starts afresh.
 */
public final class LoadHistory {
  private static final int LOCKS = 64;

  private final CompletableFuture<?> created;
  private final List<Object> locks = Stream.generate(Object::new).limit(LOCKS).toList();

  /** The table is made now, since a transaction sees none that is younger than itself. */
  public LoadHistory(Account account) {
    created = CompletableFuture.runAsync(() -> create(account.duck()), account.threads());
  }

  /** A file as it is now: one of another content has another key. */
  static String key(StagedFile file, String contentKey) {
    return file.stage().directory().getFileName() + "/" + contentKey + "/" + file.path();
  }

  /** What a load holds, so that two at once do not both take a file for new. */
  Object lockOf(Table table) {
    return locks.get(Math.floorMod(table.storage().hashCode(), LOCKS));
  }

  Set<String> loadedInto(Table table, Execution execution) throws SQLException, IOException {
    created.join();
    return execution
        .storage()
        .read(
            duck -> {
              Set<String> keys = new HashSet<>();
              try (ResultSet row = duck.executeQuery("SELECT file " + rowsOf(table))) {
                while (row.next()) {
                  keys.add(row.getString(1));
                }
              }
              return keys;
            });
  }

  void add(Table table, List<String> keys, Statement duck) throws SQLException {
    created.join();
    String storage = Value.quote(table.storage());
    duck.execute(
        keys.stream()
            .map(key -> "(" + storage + ", " + Value.quote(key) + ")")
            .collect(joining(", ", "INSERT INTO loaded_files VALUES ", "")));
  }

  /** TRUNCATE, which unlike DELETE makes the table forget its files. */
  public @Nullable Command truncate(TokenCursor cursor, Execution execution) {
    cursor.expect("TRUNCATE");
    cursor.accept("TABLE");
    cursor.accept("IF", "EXISTS");
    Table table = execution.context().catalog().find(execution.qualifiedName(cursor));
    if (table == null) {
      return null;
    }
    cursor.reset(0);
    Plan.Change change = (Plan.Change) Translator.translate(cursor, execution.context());
    Plan.Work forgetting =
        duck -> {
          created.join();
          duck.execute("DELETE " + rowsOf(table));
          return change.work().run(duck);
        };
    return new Command(
        StatementType.SESSION,
        change.queryType(),
        change.columns(),
        () ->
            execution
                .reply()
                .rows(change.columns(), List.of(execution.storage().write(forgetting::run))));
  }

  private static String rowsOf(Table table) {
    return "FROM loaded_files WHERE storage = " + Value.quote(table.storage());
  }

  private static void create(Duck duck) {
    try {
      duck.run(
          statement ->
              statement.execute("CREATE TABLE loaded_files (storage VARCHAR, file VARCHAR)"));
    } catch (SQLException | IOException e) {
      throw new CompletionException(e);
    }
  }
}
