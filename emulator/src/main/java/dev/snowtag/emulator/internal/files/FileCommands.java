package dev.snowtag.emulator.internal.files;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.AccountListener;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.files.format.FormatCommands;
import dev.snowtag.emulator.internal.files.format.NamedFormats;
import dev.snowtag.emulator.internal.files.load.Load;
import dev.snowtag.emulator.internal.files.load.LoadHistory;
import dev.snowtag.emulator.internal.files.load.LoadRequest;
import dev.snowtag.emulator.internal.files.query.InferSchema;
import dev.snowtag.emulator.internal.files.query.StagedQuery;
import dev.snowtag.emulator.internal.files.query.TableTemplate;
import dev.snowtag.emulator.internal.files.unload.Unload;
import dev.snowtag.emulator.internal.sql.catalog.Relocation;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** COPY in both directions, queries on staged files, INFER_SCHEMA and the DDL of file formats. */
public final class FileCommands implements CommandHandler, NameResolver, AccountListener {
  private final NamedFormats formats = new NamedFormats();
  private final LoadHistory history;

  public FileCommands(Account account) {
    history = new LoadHistory(account);
  }

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (cursor.accept("COPY", "INTO")) {
      Token.Kind target = cursor.peek().kind();
      return target == Token.Kind.LOCATION || target == Token.Kind.STRING
          ? new Unload(cursor, formats, execution).command()
          : new Load(LoadRequest.parse(cursor, formats, execution), history, execution).command();
    } else if (cursor.at("TRUNCATE")) {
      return history.truncate(cursor, execution);
    }
    Command template = TableTemplate.parse(cursor, execution);
    return template != null ? template : new FormatCommands(formats, execution).parse(cursor);
  }

  @Override
  public Relation stagedFiles(
      String location, Map<String, String> options, int highestPosition, Execution execution) {
    return StagedQuery.relation(location, options, highestPosition, formats, execution);
  }

  @Override
  public @Nullable Relation tableFunction(
      ObjectName name, List<Value> arguments, Map<String, Value> named, Execution execution) {
    if (name.name().equals("COPY_HISTORY") && name.parts().contains(Account.INFORMATION_SCHEMA)) {
      return history.copyHistory(named, execution);
    }
    if (name.equals(ObjectName.of("VALIDATE"))) {
      return history.validate(arguments, named, execution);
    }
    return name.equals(ObjectName.of("INFER_SCHEMA"))
        ? InferSchema.relation(named, formats, execution)
        : null;
  }

  @Override
  public @Nullable Relation systemView(ObjectName name, Execution execution) {
    return name.schema().equals(Account.INFORMATION_SCHEMA) && name.name().equals("LOAD_HISTORY")
        ? history.view(name.database(), execution)
        : null;
  }

  @Override
  public @Nullable Stream<Item> items(String kind, Execution execution) {
    return kind.equals("FILE_FORMAT") ? formats.seenBy(execution.session()) : null;
  }

  @Override
  public void dropped(Predicate<ObjectName> inside) {
    formats.drop(format -> inside.test(format.name()));
  }

  @Override
  public void sessionClosed(Session session) {
    formats.drop(format -> format.owner() == session.id());
    history.forget(session);
  }

  @Override
  public void relocated(Relocation relocation) {
    formats.relocate(relocation);
  }
}
