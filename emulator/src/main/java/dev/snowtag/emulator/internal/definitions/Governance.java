package dev.snowtag.emulator.internal.definitions;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.catalog.Attachment;
import dev.snowtag.emulator.internal.sql.catalog.Kept;
import dev.snowtag.emulator.internal.sql.catalog.KeptObjects;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sets tags, policies and comments on objects of any kind, and takes them off. */
public final class Governance implements CommandHandler {
  /** What a statement is about. Its attachments are null if it does not exist. */
  private record Holder(ObjectName name, @Nullable Set<Attachment> attachments) {}

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (cursor.accept("COMMENT")) {
      return comment(cursor, execution);
    } else if (!cursor.accept("ALTER")) {
      return null;
    }
    Table.Kind table = Table.Kind.accept(cursor);
    ObjectKind kind = table == null ? ObjectKind.accept(cursor) : null;
    String other = table == null && kind == null ? cursor.next().value() : "";
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    if (!cursor.peek().isName() || cursor.at("SET") || cursor.at("UNSET")) {
      return null;
    }
    int nameAt = cursor.position();
    cursor.value();
    List<Consumer<Set<Attachment>>> changes = new ArrayList<>();
    String queryType =
        cursor.at("SET", "TAG")
            ? "ALTER_SET_TAG"
            : cursor.at("UNSET", "TAG") ? "ALTER_UNSET_TAG" : "ALTER";
    do {
      Consumer<Set<Attachment>> change = change(table != null, cursor, execution);
      if (change == null) {
        return null;
      }
      changes.add(change);
    } while (cursor.accept(","));
    cursor.expectEnd();
    cursor.reset(nameAt);
    Holder holder =
        table != null ? table(cursor, execution) : holder(kind, other, cursor, execution);
    Set<Attachment> attachments = holder.attachments();
    if (attachments == null && !ifPresent) {
      throw SqlError.doesNotExist("Object", holder.name());
    }
    return execution
        .reply()
        .status(
            StatementType.DDL,
            queryType,
            () -> {
              changes.forEach(
                  change -> change.accept(requireNonNullElse(attachments, new HashSet<>())));
              return Statuses.DONE;
            });
  }

  private static Holder table(TokenCursor cursor, Execution execution) {
    ObjectName name = execution.qualifiedName(cursor);
    Table table = execution.session().catalog().find(name);
    return new Holder(name, table == null ? null : table.attachments());
  }

  /** Only a tag, a schema and a database pass a policy on to tables, so nothing else keeps any. */
  private static Holder holder(
      @Nullable ObjectKind kind, String other, TokenCursor cursor, Execution execution) {
    KeptObjects kept = execution.session().catalog().kept();
    if (kind == ObjectKind.TAG) {
      ObjectName name = execution.qualifiedName(cursor);
      Kept tag = kept.find(kind, name);
      return new Holder(name, tag == null ? null : kept.attachmentsOf(tag.id()));
    }
    ObjectName name =
        other.equals("SCHEMA") ? execution.schemaName(cursor) : execution.name(cursor);
    if (!other.equals("SCHEMA") && !other.equals("DATABASE")) {
      return new Holder(name, new HashSet<>());
    }
    return new Holder(name, execution.exists(name.parts()) ? kept.attachmentsOf(name) : null);
  }

  /** Null unless a tag or a policy is set or taken off here. */
  private static @Nullable Consumer<Set<Attachment>> change(
      boolean hasColumns, TokenCursor cursor, Execution execution) {
    boolean ofColumn = hasColumns && (cursor.acceptAny("ALTER", "MODIFY") || cursor.at("COLUMN"));
    cursor.accept("COLUMN");
    String column = ofColumn ? cursor.next().value() : "";
    if (cursor.accept("DROP", "ALL", "ROW", "ACCESS", "POLICIES")) {
      return all -> all.removeIf(it -> it.kind() == ObjectKind.ROW_ACCESS_POLICY);
    }
    // ADD TAG and DROP TAG are about a column of that name.
    boolean sets = !cursor.at("ADD", "TAG") && cursor.acceptAny("SET", "ADD");
    ObjectKind kind =
        sets || (!cursor.at("DROP", "TAG") && cursor.acceptAny("UNSET", "DROP"))
            ? Attachment.acceptKind(cursor)
            : null;
    if (kind == null) {
      return null;
    }
    List<Attachment> named =
        cursor.atEnd() || cursor.at(",")
            ? List.of()
            : Attachment.take(
                kind,
                column,
                cursor,
                () -> execution.qualifiedName(cursor),
                execution.session().catalog().kept());
    return all -> {
      all.removeIf(
          it ->
              named.isEmpty()
                  ? it.kind() == kind && it.column().equals(column)
                  : named.stream().anyMatch(it::isLike));
      all.addAll(sets ? named : List.of());
    };
  }

  /** Null for a comment on a table or a column, which the catalog keeps. */
  private static @Nullable Command comment(TokenCursor cursor, Execution execution) {
    String ifPresent = cursor.accept("IF", "EXISTS") ? "IF EXISTS" : "";
    cursor.expect("ON");
    if (cursor.at("COLUMN") || Table.Kind.accept(cursor) != null) {
      return null;
    }
    int start = cursor.position();
    if (ObjectKind.accept(cursor) == null && !cursor.accept("FILE", "FORMAT")) {
      cursor.next();
    }
    String kind = cursor.textFrom(start);
    int nameAt = cursor.position();
    do {
      cursor.skip();
    } while (!cursor.at("IS"));
    String name = cursor.textFrom(nameAt);
    cursor.next();
    String sql =
        "ALTER %s %s %s SET COMMENT = %s"
            .formatted(kind, ifPresent, name, Lexer.literal(cursor.comment()));
    // A sequence cannot be altered, and no listing has its comment.
    return kind.equalsIgnoreCase("SEQUENCE")
        ? execution.reply().status(StatementType.DDL, "COMMENT", () -> Statuses.DONE)
        : new Command(
            StatementType.DDL, "COMMENT", Columns.STATUS, execution.meaning(sql).action());
  }
}
