package dev.snowtag.emulator.internal.sql.catalog;

import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or view.
 *
 * @param defaultValue its default, in Snowflake's SQL
 * @param sequence the DuckDB sequence that numbers an identity column
 */
public record TableColumn(
    String name,
    SqlType type,
    boolean nullable,
    @Nullable String defaultValue,
    @Nullable String sequence,
    boolean primaryKey,
    @Nullable String comment) {

  public static TableColumn of(Column column) {
    return new TableColumn(
        column.name(), column.type(), column.nullable(), null, null, false, null);
  }

  public Column column() {
    return new Column(name, type, nullable);
  }

  public TableColumn withName(String newName) {
    return new TableColumn(newName, type, nullable, defaultValue, sequence, primaryKey, comment);
  }

  public TableColumn withType(SqlType newType) {
    return new TableColumn(name, newType, nullable, defaultValue, sequence, primaryKey, comment);
  }

  public TableColumn withNullable(boolean allowsNull) {
    return new TableColumn(name, type, allowsNull, defaultValue, sequence, primaryKey, comment);
  }

  public TableColumn withoutDefault() {
    return new TableColumn(name, type, nullable, null, null, primaryKey, comment);
  }

  public TableColumn asPrimaryKey() {
    return new TableColumn(name, type, false, defaultValue, sequence, true, comment);
  }

  public TableColumn outsidePrimaryKey() {
    return new TableColumn(name, type, nullable, defaultValue, sequence, false, comment);
  }

  public TableColumn withSequence(String newSequence) {
    return new TableColumn(name, type, nullable, defaultValue, newSequence, primaryKey, comment);
  }

  public TableColumn withComment(@Nullable String newComment) {
    return new TableColumn(name, type, nullable, defaultValue, sequence, primaryKey, newComment);
  }

  /** Its quoted name in DuckDB, which ignores case: a suffix says which letters are small. */
  public String storage() {
    BigInteger small = BigInteger.ZERO;
    for (int i = 0; i < name.length(); i++) {
      if (Character.isLowerCase(name.charAt(i))) {
        small = small.setBit(i);
      }
    }
    return ObjectName.quote(name + '~' + small.toString(Character.MAX_RADIX));
  }

  public TableColumn withDefault(String sql) {
    return new TableColumn(name, type, nullable, sql, sequence, primaryKey, comment);
  }
}
