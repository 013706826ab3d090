package dev.snowtag.agent.journal;

import dev.snowtag.sqltext.SqlMask;
import dev.snowtag.sqltext.SqlTokens;
import dev.snowtag.tagging.listeners.QueryEvent;
import dev.snowtag.tagging.request.Reply;
import dev.snowtag.tagging.request.WireRequest;
import dev.snowtag.tagging.session.Failures;
import dev.snowtag.tags.internal.format.JsonFormat;
import dev.snowtag.tags.internal.format.Keys;
import dev.snowtag.tags.internal.format.PriorTag;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request's start or end, on its way to the file. The job's thread only copies references into
 * it, and none to the driver's objects; masking and hashing are left to the journal's own thread.
 */
final class Entry {
  private static final int SYNTAX_ERROR = 1003;
  private static final int FIXED_BYTES = 1000;
  private static final int BYTES_PER_BATCHED_VALUE = 64;

  /** How the driver fetches the rows of a statement that it only submitted, up to its ID. */
  private static final String[] FETCH = {"select", "*", "from", "table", "(", "result_scan", "("};

  final long number;

  /** Roughly how much of the job's heap this keeps alive. */
  long heldBytes;

  private final long startMillis;
  private final String sql;
  private final @Nullable String tag;
  private final Map<String, String> keys;
  private final @Nullable String mainPath;
  private final boolean isTestStep;
  private final @Nullable String session;
  private final @Nullable String user;

  /** Null for a start. */
  private @Nullable String outcome;

  private long endMillis;
  private @Nullable List<@Nullable Object> binds;
  private Reply.@Nullable Source answer;
  private @Nullable String failedQueryId;
  private @Nullable Integer errorCode;
  private @Nullable String exception;
  private @Nullable String refusedBy;

  private Entry(QueryEvent query, WireRequest request) throws ReflectiveOperationException {
    number = query.number();
    startMillis = query.startMillis();
    sql = query.request().sql();
    tag = query.tag();
    keys = query.draft().values();
    mainPath = query.draft().mainPath();
    isTestStep = query.draft().isTestStep();
    session = request.sessionId();
    user = request.user();
    heldBytes = FIXED_BYTES + sql.length() + (tag == null ? 0L : tag.length());
  }

  static Entry startOf(QueryEvent query) throws ReflectiveOperationException {
    return new Entry(query, (WireRequest) query.request());
  }

  static Entry endOf(QueryEvent query) throws ReflectiveOperationException, SQLException {
    WireRequest request = (WireRequest) query.request();
    Entry entry = new Entry(query, request);
    entry.endMillis = query.startMillis() + query.elapsedNanos() / 1_000_000;
    entry.binds = request.binds();
    entry.heldBytes += entry.binds == null ? 0 : bytesOf(entry.binds);
    Throwable failure = query.failure();
    if (failure == null) {
      boolean isDescribe = query.request().isDescribe();
      entry.outcome = isDescribe ? "described" : query.request().isAsync() ? "submitted" : "ok";
      entry.answer = request.reply();
    } else if (query.isRefused()) {
      entry.outcome = "failed";
      entry.refusedBy = entry.keys.get(Keys.LIMIT);
    } else {
      entry.outcome = "failed";
      entry.failedQueryId = Failures.queryId(failure);
      entry.exception = failure.getClass().getName();
      if (failure instanceof SQLException) {
        entry.errorCode = ((SQLException) failure).getErrorCode();
      }
    }
    return entry;
  }

  boolean isEnd() {
    return outcome != null;
  }

  private static long bytesOf(List<@Nullable Object> binds) {
    long bytes = 0;
    for (Object value : binds) {
      if (value instanceof String) {
        bytes += ((String) value).length();
      } else if (value instanceof List) {
        bytes += (long) ((List<?>) value).size() * BYTES_PER_BATCHED_VALUE;
      }
    }
    return bytes;
  }

  Line line(Fingerprints fingerprints) throws ReflectiveOperationException {
    Reply reply = answer == null ? null : answer.read();
    boolean wasParsed = reply != null || failedQueryId != null;
    boolean mayBeMalformed = !wasParsed || (errorCode != null && errorCode == SYNTAX_ERROR);
    Line line =
        new Line(isEnd() ? "query" : "start")
            .put("n", number)
            .put("query_id", reply == null ? failedQueryId : reply.queryId)
            .put("outcome", outcome)
            .put("start_ms", startMillis)
            .put("end_ms", isEnd() ? endMillis : null)
            .put("session", session)
            .put("user", user)
            .put("tag", tag)
            .put("keys", keysBesideTag())
            .put("main_path", mainPath)
            .putIfTrue("test_step", isTestStep)
            .put("sql", mayBeMalformed ? SqlMask.upToFirstString(sql) : SqlMask.of(sql))
            .put("hash", binds == null ? null : fingerprints.of(sql, binds))
            .put("error_code", errorCode)
            .put("exception", exception)
            .put("refused_by", refusedBy);
    if (reply != null) {
      line.put("statement_type", reply.statementType)
          .put("rows_returned", reply.rowsReturned)
          .put("rows_changed", reply.rowsChanged)
          .put("warehouse", reply.warehouse)
          .put("role", reply.role)
          .put("database", reply.database)
          .put("schema", reply.schema)
          .put("result_of", fetchedQueryId());
    }
    return line;
  }

  private @Nullable String fetchedQueryId() {
    SqlTokens tokens = new SqlTokens(sql);
    for (String token : FETCH) {
      if (!tokens.take(token)) {
        return null;
      }
    }
    return tokens.isString() && tokens.unquoted().matches("[0-9a-f-]{36}")
        ? tokens.unquoted()
        : null;
  }

  /** The code is known even where the request went untagged, or under a text template. */
  private @Nullable String keysBesideTag() {
    return tag != null && tag.startsWith("{\"snowtag")
        ? null
        : new JsonFormat().render(keys, PriorTag.NONE);
  }
}
