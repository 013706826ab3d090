package dev.snowtag.emulator.internal.definitions;

import dev.snowtag.emulator.internal.commands.Row;
import dev.snowtag.emulator.internal.commands.ShowFilter;
import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** GRANT, REVOKE and SHOW GRANTS. Every role may do everything, so a grant is only listed. */
public final class Grants implements CommandHandler {
  private static final List<Column> LISTED =
      Columns.of("privilege granted_on name granted_to grantee_name");
  private static final Set<String> AFTER_A_NAME =
      Set.of("TO", "FROM", "WITH", "COPY", "REVOKE", "CASCADE", "RESTRICT");

  /**
   * An object as a grant names it. The kind has all the words before the name, such as {@code
   * FUTURE TABLES IN SCHEMA}.
   */
  private record Named(String kind, String name) {}

  private record Grant(String privilege, Named on, Named to) {}

  private final Set<Grant> grants = Collections.synchronizedSet(new LinkedHashSet<>());

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    boolean future = cursor.accept("SHOW", "FUTURE", "GRANTS");
    if (future || cursor.accept("SHOW", "GRANTS")) {
      return show(future, cursor, execution);
    }
    String verb = cursor.peek().value();
    if (!cursor.acceptAny("GRANT", "REVOKE")) {
      return null;
    }
    cursor.accept("GRANT", "OPTION", "FOR");
    boolean ofRole =
        cursor.at("ROLE")
            || (cursor.peek(1).is("ROLE") && (cursor.at("DATABASE") || cursor.at("APPLICATION")));
    List<String> privileges = ofRole ? List.of("USAGE") : cursor.list(() -> privilege(cursor));
    cursor.accept("ON");
    List<Named> objects = new ArrayList<>();
    do {
      objects.add(named(objects.isEmpty() ? "" : objects.get(0).kind(), cursor, execution));
    } while (cursor.accept(","));
    cursor.expect(verb.equals("GRANT") ? "TO" : "FROM");
    Named to = named("ROLE", cursor, execution);
    List<Grant> given =
        objects.stream()
            .flatMap(on -> privileges.stream().map(it -> new Grant(it, on, to)))
            .toList();
    return execution
        .reply()
        .status(
            StatementType.DDL,
            verb,
            () -> {
              given.forEach(verb.equals("GRANT") ? grants::add : grants::remove);
              return Statuses.DONE;
            });
  }

  private Command show(boolean future, TokenCursor cursor, Execution execution) {
    boolean to = cursor.atEnd() || cursor.at("TO");
    Named wanted =
        cursor.acceptAny("TO", "ON", "OF", "IN")
            ? named("", cursor, execution)
            : new Named("USER", execution.session().user());
    return ShowFilter.command(
        LISTED,
        execution,
        () ->
            List.copyOf(grants).stream()
                .filter(it -> it.on().kind().startsWith("FUTURE") == future)
                .filter(
                    it ->
                        to
                            ? it.to().equals(wanted)
                            : it.on().name().equals(wanted.name())
                                && it.on().kind().endsWith(wanted.kind()))
                .map(
                    it ->
                        Row.of(
                            it.privilege(),
                            it.on().kind(),
                            it.on().name(),
                            it.to().kind(),
                            it.to().name())));
  }

  private static String privilege(TokenCursor cursor) {
    int start = cursor.position();
    do {
      cursor.next();
    } while (!cursor.at(",") && !cursor.at("ON"));
    return cursor.textFrom(start).toUpperCase(Locale.ROOT);
  }

  /** Takes a kind's words, a name, and a routine's types. */
  private static Named named(String usualKind, TokenCursor cursor, Execution execution) {
    if (cursor.accept("ACCOUNT")) {
      return new Named("ACCOUNT", Account.NAME);
    }
    List<String> words = new ArrayList<>();
    while (cursor.peek(1).isName() && AFTER_A_NAME.stream().noneMatch(cursor.peek(1)::is)) {
      words.add(cursor.next().value());
    }
    String kind = words.isEmpty() ? usualKind : String.join(" ", words);
    boolean table = kind.equals("TABLE") || kind.equals("VIEW");
    ObjectName name =
        table
            ? execution.qualifiedName(cursor)
            : kind.endsWith("SCHEMA") ? execution.schemaName(cursor) : execution.name(cursor);
    if (table
        && execution.session().catalog().find(name) == null
        && execution.session().catalog().kept().all(it -> it.name().equals(name)).isEmpty()) {
      throw SqlError.doesNotExist("Table", name);
    } else if (cursor.at("(")) {
      cursor.skip();
    }
    return new Named(kind, name.toString());
  }
}
