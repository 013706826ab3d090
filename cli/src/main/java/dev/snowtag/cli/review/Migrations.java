package dev.snowtag.cli.review;

import static java.util.stream.Collectors.toSet;

import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.checkout.SqlFile;
import dev.snowtag.cli.checkout.SqlStatement;
import dev.snowtag.sqltext.SqlTokens;
import dev.snowtag.sqltext.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Replays the statements that a diff adds, to find the names that are gone after all of them. */
final class Migrations {
  /** Flyway's undo scripts, and the way down of other tools. */
  private static final Pattern UNDO =
      Pattern.compile("(?:.*/)?(?:U[\\d._]+__[^/]*|(?:[^/]*[._-])?(?i:down|rollback)\\.sql)");

  private static final Set<String> MODIFIERS =
      Set.of(
          "or replace alter local global temp temporary volatile transient secure recursive materialized dynamic external hybrid iceberg"
              .split(" "));

  /** What follows ADD or DROP where that is not about a column. */
  private static final Set<String> NO_COLUMN =
      Set.of(
          "constraint primary unique foreign clustering search row all aggregation join data storage"
              .split(" "));

  private static final Pattern NUMBER = Pattern.compile("\\d{1,20}");

  private final List<Removal> removals = new ArrayList<>();

  private Migrations() {}

  static List<Removal> removalsIn(Diff diff) {
    Migrations migrations = new Migrations();
    diff.files().stream()
        .filter(file -> !UNDO.matcher(file.path()).matches())
        .sorted(Comparator.comparing(file -> withNumbersPadded(file.path())))
        .forEach(migrations::replay);
    return migrations.removals;
  }

  /** So that V9 comes before V10. */
  private static String withNumbersPadded(String path) {
    return NUMBER.matcher(path).replaceAll(it -> "0".repeat(20 - it.group().length()) + it.group());
  }

  /** An old statement takes nothing away, but a script may create again what it drops. */
  private void replay(Diff.File file) {
    Set<String> old =
        statements(file.oldPath(), file.before()).stream()
            .map(Changelog.Step::sql)
            .collect(toSet());
    for (Changelog.Step step : statements(file.path(), file.after())) {
      Location at = old.contains(step.sql()) ? null : new Location(file.path(), step.line());
      replay(new SqlTokens(step.sql()), at);
    }
  }

  private static List<Changelog.Step> statements(String path, String text) {
    if (text.contains("<databaseChangeLog") && path.endsWith(".xml")) {
      return Changelog.read(path, text);
    }
    List<Changelog.Step> steps = new ArrayList<>();
    for (SqlStatement statement : SqlFile.read(path, text)) {
      steps.add(new Changelog.Step(statement.line(), statement.text().replace("\r", "")));
    }
    return steps;
  }

  private void replay(SqlTokens tokens, @Nullable Location at) {
    String verb = tokens.word();
    do {
      tokens.advance();
    } while (MODIFIERS.contains(tokens.word()));
    if (!tokens.take("table") && !tokens.take("view")) {
      return;
    }
    skipCondition(tokens);
    TableName table = TableName.take(tokens);
    if (table == null) {
      return;
    }
    switch (verb) {
      case "drop" -> remove(at, false, table, null);
      case "create", "undrop" -> restore(table, null);
      case "alter" -> alter(tokens, table, at);
      default -> {}
    }
  }

  private void alter(SqlTokens tokens, TableName table, @Nullable Location at) {
    if (tokens.take("rename")) {
      if (tokens.take("to")) {
        remove(at, true, table, null);
        TableName renamed = TableName.take(tokens);
        if (renamed != null) {
          restore(renamed, null);
        }
      } else if (tokens.take("column")) {
        remove(at, true, table, Removal.nameAt(tokens));
        tokens.advance();
        tokens.take("to");
        restore(table, Removal.nameAt(tokens));
      }
    } else if (tokens.take("drop")) {
      columns(tokens).forEach(column -> remove(at, false, table, column));
    } else if (tokens.take("add")) {
      columns(tokens).forEach(column -> restore(table, column));
    }
  }

  /** The first name of each item of a list. */
  private static List<String> columns(SqlTokens tokens) {
    List<String> columns = new ArrayList<>();
    if (!tokens.take("column") && NO_COLUMN.contains(tokens.word())) {
      return columns;
    }
    tokens.take("(");
    do {
      tokens.take("column");
      skipCondition(tokens);
      columns.add(Removal.nameAt(tokens));
      for (int depth = 0; !tokens.atEnd() && (depth > 0 || !tokens.is(",")); tokens.advance()) {
        depth += tokens.is("(") ? 1 : tokens.is(")") ? -1 : 0;
      }
    } while (tokens.take(","));
    columns.removeIf(String::isEmpty);
    return columns;
  }

  private static void skipCondition(SqlTokens tokens) {
    if (tokens.take("if")) {
      tokens.take("not");
      tokens.take("exists");
    }
  }

  private void remove(
      @Nullable Location at, boolean renames, TableName table, @Nullable String column) {
    if (at != null) {
      removals.add(new Removal(at, renames, table, column));
    }
  }

  private void restore(TableName table, @Nullable String column) {
    removals.removeIf(it -> it.table().mayBe(table) && Objects.equals(it.column(), column));
  }
}
