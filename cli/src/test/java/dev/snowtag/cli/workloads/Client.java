package dev.snowtag.cli.workloads;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.snowtag.sqltext.Statements;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** One thread of a run, which sends a statement at a time over its session. */
public final class Client {
  private final Workload workload;
  private final String run;
  private Instant clock;
  private long session;
  private String version = "1.0";
  private String trace;
  private String size = "Small";
  private String warehouse;
  private String user;
  private final Map<String, String> keys = new LinkedHashMap<>();
  private int roundTrip = 20;

  Client(Workload workload, String run, Instant start) {
    this.workload = workload;
    this.run = run;
    clock = start;
    warehouse = workload.warehouse();
    session = workload.nextId();
  }

  /** Another thread of the run, with a session of its own, at the same time. */
  public Client fork() {
    Client other = new Client(workload, run, clock).version(version).size(size);
    other.trace = trace;
    other.warehouse = warehouse;
    other.user = user;
    other.keys.putAll(keys);
    return other.roundTrip(roundTrip);
  }

  public Client version(String version) {
    this.version = version;
    return this;
  }

  public Client size(String size) {
    this.size = size;
    return this;
  }

  public Client roundTrip(int millis) {
    roundTrip = millis;
    return this;
  }

  public Client newTrace() {
    trace = "%032x".formatted(workload.nextId());
    return this;
  }

  /** Begins another execution of a step, such as the next request. */
  public Client step(String name) {
    return key("step", name).key("step_id", "%016x".formatted(workload.nextId()));
  }

  /** Puts a key into the tags from here on, or with null takes it out. */
  public Client key(String key, String value) {
    keys.compute(key, (name, old) -> value);
    return this;
  }

  /** Sends as this user, with no tag. */
  public Client untagged(String user) {
    this.user = user;
    return this;
  }

  public Client warehouse(String name) {
    warehouse = name;
    return this;
  }

  public Client logIn(int millis) {
    session = workload.nextId();
    return pause(millis);
  }

  public Client pause(long millis) {
    clock = clock.plusMillis(millis);
    return this;
  }

  /** A statement from a path, whose frames stand outermost first and have no package. */
  public Statement at(String path, String sql) {
    return new Statement(path, sql);
  }

  /** A statement that is yet to be sent. */
  public final class Statement {
    private final Map<String, Object> row = new LinkedHashMap<>();
    private final String type;
    private long waited;

    private Statement(String path, String sql) {
      String verb = Statements.verb(sql);
      type =
          switch (verb) {
            case "ALTER" -> sql.contains("session") ? "ALTER_SESSION" : verb;
            case "CREATE" -> "CREATE_TABLE_AS_SELECT";
            case "BEGIN" -> "BEGIN_TRANSACTION";
            default -> verb;
          };
      row.put("QUERY_ID", new UUID(0, workload.nextId()).toString());
      row.put("QUERY_TEXT", sql);
      row.put("QUERY_TYPE", type);
      row.put("QUERY_TAG", user == null ? tag(path) : "");
      row.put("SESSION_ID", session);
      row.put("USER_NAME", user == null ? "JOBS" : user);
      row.put("WAREHOUSE_NAME", warehouse);
      row.put("WAREHOUSE_SIZE", size);
      row.put("CLUSTER_NUMBER", 1);
      row.put("EXECUTION_STATUS", "SUCCESS");
      row.put("ERROR_CODE", null);
      for (String figure :
          List.of(
              "ROWS_PRODUCED",
              "ROWS_WRITTEN_TO_RESULT",
              "ROWS_INSERTED",
              "ROWS_UPDATED",
              "ROWS_DELETED",
              "PARTITIONS_SCANNED",
              "PARTITIONS_TOTAL",
              "BYTES_SPILLED_TO_LOCAL_STORAGE",
              "BYTES_SPILLED_TO_REMOTE_STORAGE",
              "QUEUED_PROVISIONING_TIME",
              "QUEUED_OVERLOAD_TIME",
              "TRANSACTION_BLOCKED_TIME")) {
        row.put(figure, 0L);
      }
      if (List.of("COMMIT", "BEGIN", "SHOW", "USE", "ALTER").contains(verb)) {
        withoutWarehouse();
      }
    }

    /** The rows that it returns, or changes. */
    public Statement rows(long count) {
      row.put("ROWS_PRODUCED", count);
      row.put("ROWS_WRITTEN_TO_RESULT", type.equals("SELECT") ? count : 1);
      switch (type) {
        case "SELECT" -> {}
        case "UPDATE", "MERGE" -> row.put("ROWS_UPDATED", count);
        case "DELETE" -> row.put("ROWS_DELETED", count);
        default -> row.put("ROWS_INSERTED", count);
      }
      return this;
    }

    public Statement scans(long partitions, long of) {
      row.put("PARTITIONS_SCANNED", partitions);
      row.put("PARTITIONS_TOTAL", of);
      return this;
    }

    public Statement spills(long localMegabytes, long remoteMegabytes) {
      row.put("BYTES_SPILLED_TO_LOCAL_STORAGE", localMegabytes * 1_000_000);
      row.put("BYTES_SPILLED_TO_REMOTE_STORAGE", remoteMegabytes * 1_000_000);
      return this;
    }

    public Statement queues(long millis) {
      return waits("QUEUED_OVERLOAD_TIME", millis);
    }

    public Statement resumes(long millis) {
      return waits("QUEUED_PROVISIONING_TIME", millis);
    }

    public Statement isBlocked(long millis) {
      return waits("TRANSACTION_BLOCKED_TIME", millis);
    }

    /** As for an answer from the result cache. */
    public Statement withoutWarehouse() {
      row.put("WAREHOUSE_SIZE", null);
      row.put("CLUSTER_NUMBER", null);
      return this;
    }

    public Statement fails() {
      row.put("EXECUTION_STATUS", "FAIL");
      row.put("ERROR_CODE", "002003");
      return this;
    }

    /** Sends it. It takes this long besides its waits, a fifth of that, up to 60 ms, to compile. */
    public void takes(long millis) {
      long compiling = Math.min(60, millis / 5);
      row.put("START_TIME", clock);
      pause(millis + waited);
      row.put("END_TIME", clock);
      row.put("TOTAL_ELAPSED_TIME", millis + waited);
      row.put("COMPILATION_TIME", compiling);
      row.put("EXECUTION_TIME", millis - compiling);
      workload.rows.add(row);
      pause(roundTrip + workload.between(0, 4));
    }

    private Statement waits(String column, long millis) {
      row.put(column, millis);
      waited += millis;
      return this;
    }

    private String tag(String path) {
      String[] caller = path.substring(path.lastIndexOf(' ') + 1).split(":", -1);
      ObjectNode tag = JsonNodeFactory.instance.objectNode();
      tag.put("snowtag", 1).put("app", workload.app).put("run", run);
      tag.put("caller", workload.qualified(caller[0])).put("line", Integer.valueOf(caller[1]));
      tag.put("path", workload.qualified(path)).put("version", version);
      tag.put("commit", "%07x".formatted(version.hashCode() & 0xfffffff));
      keys.forEach(tag::put);
      return (trace == null ? tag : tag.put("trace_id", trace)).toString();
    }
  }
}
