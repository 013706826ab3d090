package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** DESCRIBE, for an object that is no more than its options. */
public final class Described {
  private static final Pattern SECRET =
      Pattern.compile(".*(PASSWORD|SECRET|TOKEN|CREDENTIALS|ENCRYPTION).*");

  private Described() {}

  /** Lists the options that were set, given as SQL. */
  public static Command properties(
      String valueColumn, Map<String, String> options, Execution execution) {
    List<Column> columns = Columns.of("property " + valueColumn);
    List<List<String>> rows =
        new TreeMap<>(options)
            .entrySet().stream()
                .map(
                    it ->
                        List.of(
                            it.getKey(),
                            SECRET.matcher(it.getKey()).matches()
                                ? "********"
                                : Lexer.meaning(it.getValue())))
                .toList();
    return new Command(
        StatementType.DESCRIBE, "DESCRIBE", columns, () -> execution.reply().rows(columns, rows));
  }
}
