package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.SqlContext;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import dev.snowtag.emulator.internal.stage.StageLocation;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an extension may use to run one statement. */
public final class Execution {
  private final Account account;
  private final Query query;
  private final StatementContext context;
  private final Storage storage;
  private final Reply reply;
  private final List<Runnable> cleanups = new ArrayList<>();

  private Duration wait = Duration.ZERO;
  boolean readsListing;
  boolean readsShown;

  Execution(Account account, Query query) {
    this.account = account;
    this.query = query;
    this.context = new StatementContext(this, query);
    this.storage = new Storage(account, query);
    this.reply = new Reply(account);
  }

  public Account account() {
    return account;
  }

  public Session session() {
    return query.session();
  }

  public Query query() {
    return query;
  }

  public Storage storage() {
    return storage;
  }

  public Reply reply() {
    return reply;
  }

  /** What the translator needs. */
  public SqlContext context() {
    return context;
  }

  /** Takes a dotted name, or IDENTIFIER of a string, a bind or a variable. */
  public ObjectName name(TokenCursor cursor) {
    return cursor.objectName(
        token -> {
          Value value =
              token.kind() == Token.Kind.BIND
                  ? context.bind(token.value())
                  : context.variable(token.value());
          if (value == null || !(value.constant() instanceof String text)) {
            throw SqlError.compilation(
                ErrorCode.IDENTIFIER_NOT_TEXT, "IDENTIFIER needs a value that is text.");
          }
          return new Token(Token.Kind.STRING, text, token.start(), token.end());
        });
  }

  /** Takes the name of an object in a schema, and completes it from the session. */
  public ObjectName qualifiedName(TokenCursor cursor) {
    return name(cursor).qualify(context.database(), context.schema());
  }

  /**
   * Takes the name of something in a database, such as a schema, and completes it from the session.
   */
  public ObjectName schemaName(TokenCursor cursor) {
    List<String> parts = new ArrayList<>(name(cursor).parts());
    // Completed as the name of something inside the schema would be.
    parts.add("");
    ObjectName inside = new ObjectName(parts).qualify(context.database(), null);
    return ObjectName.of(inside.database(), inside.schema());
  }

  /** Whether the database, schema or table with a name of these parts exists. */
  public boolean exists(List<String> parts) {
    if (parts.size() == 3) {
      return session().catalog().find(new ObjectName(parts)) != null;
    }
    return parts.isEmpty()
        || (session().catalog().databases().contains(parts.get(0))
            && (parts.size() == 1 || account().schemas(parts.get(0)).contains(parts.get(1))));
  }

  /** Takes a name, and completes it to that many parts. */
  public ObjectName name(TokenCursor cursor, int parts) {
    return parts == 1 ? name(cursor) : parts == 2 ? schemaName(cursor) : qualifiedName(cursor);
  }

  /** See {@link NameResolver#items}. Empty for a kind that the emulator does not know. */
  public Optional<Stream<Item>> items(String kind) {
    return account.ask(NameResolver.class, resolver -> resolver.items(kind, this));
  }

  /** The command for other SQL, which this statement is only another way to say. */
  public Command meaning(String sql) {
    return account
        .ask(CommandHandler.class, it -> it.parse(new TokenCursor(sql), this))
        .orElseThrow();
  }

  /** Finds a place such as {@code @stage/path}. */
  public StageLocation stage(String location) {
    return session().stages().locate(location, session().user(), context);
  }

  /** Lets this statement's SQL read rows that are not its result, and frees them afterwards. */
  public Relation relation(StoredResult rows) {
    afterwards(rows::discard);
    return rows.relation();
  }

  /** A system view, or the like, with only its main columns. */
  public Relation listing(
      List<Column> columns, List<? extends List<? extends @Nullable Object>> rows) {
    noteListing();
    return relation(reply.rows(columns, rows));
  }

  /** As {@link #noteListing}, for the result of SHOW or DESCRIBE, whose names need quotes. */
  public void noteShown() {
    readsShown = true;
  }

  /** See {@link SqlContext#mayLack}. */
  public void noteListing() {
    readsListing = true;
  }

  /** Frees something once neither this statement nor its transaction can need it. */
  public void afterwards(Runnable cleanup) {
    cleanups.add(cleanup);
  }

  /** Makes the statement take at least this long to run. */
  public void waitFirst(Duration duration) {
    wait = duration.compareTo(wait) > 0 ? duration : wait;
  }

  /** Runs a statement inside this one, under the session's tag, with its own row in history. */
  public Outcome runChild(String sql, Bindings bindings) {
    Outcome child = account.submit(session(), query.request().child(sql, bindings), query).await();
    if (child.type() == StatementType.PUT || child.type() == StatementType.GET) {
      // No file has moved: only the driver could have done that.
      throw SqlError.unsupported(child.type() + " inside another statement");
    }
    return child;
  }

  /** Runs a statement in another session. Cancelling this one cancels it. */
  public Outcome runIn(Session other, String sql) {
    return account.submit(other, query.request().child(sql, Bindings.NONE), query).await();
  }

  /**
   * A connection to this statement's own session, for a procedure. Its statements run inside this
   * one, closing it leaves the session open, and it stops working when this statement ends.
   */
  public Connection connectInSession() throws SQLException {
    return Connections.connect(account.jdbcUrl(session().user(), account.logins().invite(query)));
  }

  Duration leastDuration() {
    return wait;
  }

  List<Runnable> cleanups() {
    return cleanups;
  }
}
