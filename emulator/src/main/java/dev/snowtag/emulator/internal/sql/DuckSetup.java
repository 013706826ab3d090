package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.functions.VariantNumbers;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBScalarFunctionBuilder;

/** Prepares DuckDB for translated SQL. */
public final class DuckSetup {
  private DuckSetup() {}

  /** Call once for each DuckDB database, before its configuration is locked. */
  public static void prepareDatabase(Statement duck) throws SQLException {
    duck.execute("SET GLOBAL default_null_order = 'nulls_last_on_asc_first_on_desc'");
    duck.execute("SET GLOBAL max_expression_depth = 100000");
    duck.execute("SET GLOBAL ieee_floating_point_ops = false");
    // Its time grows with the cube of an expression's depth.
    duck.execute("SET GLOBAL disabled_optimizers = 'common_subexpressions'");
    for (Map.Entry<String, UnaryOperator<String>> function :
        VariantNumbers.forDuckDb().entrySet()) {
      try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
        builder
            .withName(function.getKey())
            .withParameter(String.class)
            .withReturnType(String.class)
            .withNullInNullOut()
            .withFunction((String text) -> text == null ? null : function.getValue().apply(text))
            .register(duck.getConnection());
      }
    }
    try (InputStream macros = DuckSetup.class.getResourceAsStream("macros.sql")) {
      duck.execute(new String(macros.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Call for each new connection, and whenever its session's TIMEZONE changes. */
  public static void useTimeZone(Statement duck, String zone) throws SQLException {
    duck.execute("SET SESSION TimeZone = " + Value.quote(zone));
  }
}
