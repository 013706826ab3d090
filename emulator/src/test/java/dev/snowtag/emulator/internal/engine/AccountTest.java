package dev.snowtag.emulator.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.snowtag.emulator.internal.commands.SessionCommands;
import dev.snowtag.emulator.internal.commands.SqlCommands;
import dev.snowtag.emulator.internal.commands.SystemFunctions;
import dev.snowtag.emulator.internal.http.HttpListener;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What handlers rely on. */
class AccountTest {
  private static HttpListener listener;
  private static Account account;

  /** {@code CALL 'sql'} runs the SQL as a procedure would. */
  private static final class Procedures implements CommandHandler {
    @Override
    public Command parse(TokenCursor cursor, Execution execution) {
      if (!cursor.accept("CALL")) {
        return null;
      }
      String sql = cursor.string();
      return execution
          .reply()
          .status(
              StatementType.CALL,
              "CALL",
              () -> {
                try (Connection inner = execution.connectInSession();
                    Statement statement = inner.createStatement()) {
                  return "changed " + statement.executeUpdate(sql);
                }
              });
    }
  }

  @BeforeAll
  static void start() throws IOException {
    listener = new HttpListener(0);
    account = new Account(listener.port(), "secret", 0);
    account.catalog().createDatabase("D");
    account
        .extensions()
        .addAll(
            List.of(
                new Procedures(), new SessionCommands(), new SystemFunctions(), new SqlCommands()));
    listener.serve(account, Duration.ZERO);
  }

  @AfterAll
  static void stop() {
    Path directory = account.newFile().getParent();
    listener.close();
    account.close();
    assertThat(directory).doesNotExist();
  }

  @Test
  void aProcedureWorksInItsCallersTransaction() throws SQLException {
    try (Connection connection = Connections.connect(account.jdbcUrl("u", "secret") + "&db=d");
        Statement statement = connection.createStatement()) {
      statement.execute("create temporary table t (a int)");
      statement.execute("begin");
      statement.execute("call 'insert into t values (1)'");
      assertThat(first(statement, "select * from table(result_scan(last_query_id()))"))
          .isEqualTo("changed 1");
      assertThat(first(statement, "select count(*) from t")).isEqualTo("1");
      statement.execute("rollback");
      assertThat(first(statement, "select count(*) from t")).isEqualTo("0");
    }
  }

  @Test
  void duckDbReachesNoFileOutsideTheAccount(@TempDir Path outside) throws IOException {
    String file = Value.quote(Files.writeString(outside.resolve("private.txt"), "x").toString());
    for (String sql :
        List.of(
            "FROM read_text(" + file + ")",
            "COPY (SELECT 1) TO " + file,
            "SET enable_external_access = true")) {
      assertThatThrownBy(() -> account.duck().run(duck -> duck.execute(sql)))
          .hasMessageMatching("(?s).*(Permission Error|locked).*");
    }
  }

  private static String first(Statement statement, String sql) throws SQLException {
    try (ResultSet row = statement.executeQuery(sql)) {
      row.next();
      return row.getString(1);
    }
  }
}
