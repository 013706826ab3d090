package dev.snowtag.cli.review;

import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.sqltext.Shape;
import dev.snowtag.sqltext.SqlTokens;
import dev.snowtag.sqltext.Statements;
import dev.snowtag.sqltext.TableName;
import dev.snowtag.sqltext.Tables;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A name that a migration takes away.
 *
 * @param column as Snowflake stores it; null where the whole table or view goes
 */
record Removal(Location at, boolean renames, TableName table, @Nullable String column) {
  /** These manage a table, and are most often earlier migrations. */
  private static final Set<String> DEFINITIONS =
      Set.of("ALTER", "DROP", "COMMENT", "GRANT", "REVOKE", "SHOW", "DESC", "DESCRIBE");

  /** The name at the cursor, as Snowflake stores it. */
  static String nameAt(SqlTokens tokens) {
    return tokens.isQuotedName() ? tokens.unquoted() : tokens.word().toUpperCase(Locale.ROOT);
  }

  /** Whether a statement would fail without it. */
  boolean breaks(Shape shape) {
    String sql = shape.text();
    String verb = Statements.verb(sql);
    boolean reads =
        Tables.in(sql).stream()
            .anyMatch(use -> use.name().mayBe(table) && !(use.writes() && verb.equals("CREATE")));
    return reads && !DEFINITIONS.contains(verb) && (column == null || namesColumn(sql));
  }

  /** Whether a statement creates the table. */
  boolean isUndoneBy(Shape shape) {
    return Statements.verb(shape.text()).equals("CREATE")
        && Tables.in(shape.text()).stream()
            .anyMatch(use -> use.writes() && use.name().mayBe(table));
  }

  /** A column after another table's name or alias is that table's. */
  private boolean namesColumn(String sql) {
    Set<String> own = new HashSet<>(Set.of("", table.table()));
    Set<String> qualifiers = new HashSet<>();
    String last = "";
    String qualifier = "";
    for (SqlTokens tokens = new SqlTokens(sql); !tokens.atEnd(); tokens.advance()) {
      if (tokens.is(".")) {
        qualifier = last;
      } else if (!tokens.is("as") || !last.equals(table.table())) {
        String name = nameAt(tokens);
        if (last.equals(table.table()) && !qualifier.equals(last)) {
          own.add(name);
        }
        if (name.equals(column) && !last.equals("AS") && !last.equals(":")) {
          qualifiers.add(qualifier);
        }
        last = name.isEmpty() ? tokens.text() : name;
        qualifier = "";
      }
    }
    return qualifiers.stream().anyMatch(own::contains);
  }

  String describe() {
    return (renames ? "renames " : "drops ")
        + (column == null ? table.toString() : "the column " + column + " of " + table);
  }
}
