package dev.snowtag.it.harness;

import com.example.jobs.ObedientJob;
import dev.snowtag.emulator.Emulator;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;

/** A running {@link ObedientJob}. */
public final class RemoteJob implements AutoCloseable {
  private final Account account;
  private final Path err = Files.createTempFile("job", ".err");
  private final Process process;
  private final ObjectOutputStream commands;
  private final ObjectInputStream replies;

  /** Starts the job in a JVM that has a driver. */
  public RemoteJob(Jvm jvm, Account account, String... arguments) throws IOException {
    this.account = account;
    ProcessBuilder builder = jvm.process(ObedientJob.class.getName());
    builder.command().addAll(List.of(arguments));
    process = builder.redirectError(err.toFile()).start();
    commands = new ObjectOutputStream(process.getOutputStream());
    commands.flush();
    replies = new ObjectInputStream(process.getInputStream());
  }

  public long pid() {
    return process.pid();
  }

  public String err() throws IOException {
    return Files.readString(err);
  }

  public List<String> agentLines() throws IOException {
    return Jvm.agentLinesOf(err());
  }

  public Link connect() throws Exception {
    return connect("", Map.of());
  }

  /** Connects with more URL parameters, each after an ampersand, and with properties. */
  public Link connect(String urlSuffix, Map<String, String> more) throws Exception {
    Properties properties = new Properties();
    properties.putAll(more);
    return new Link((Integer) send("connect", account.url() + urlSuffix, properties));
  }

  private Object send(Object... command) throws Exception {
    commands.writeObject(command);
    commands.flush();
    Object reply = replies.readObject();
    if (reply instanceof SQLException failure) {
      throw failure;
    }
    return reply;
  }

  private void signal() {
    try {
      process.getOutputStream().write(0);
      process.getOutputStream().flush();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly();
    Files.delete(err);
  }

  /** One of the job's connections, with one statement that it reuses. */
  public final class Link {
    private final int id;

    private Link(int id) {
      this.id = id;
    }

    /** Returns the first row. */
    @SuppressWarnings("unchecked")
    public List<String> execute(String sql) throws Exception {
      return (List<String>) send("execute", id, sql);
    }

    public void executePrepared(String sql, String bind) throws Exception {
      send("prepared", id, sql, bind);
    }

    public void setParameter(String name, Object value) throws Exception {
      send("parameter", id, name, value);
    }

    /** Binds the numbers below {@code rows}, and returns the update counts. */
    public Object executeBatch(String sql, int rows) throws Exception {
      return send("batch", id, sql, rows);
    }

    public void setAutoCommit(boolean on) throws Exception {
      send("autoCommit", id, on);
    }

    public Object executeWithinASecond(String sql) throws Exception {
      return send("timeout", id, sql);
    }

    /** Another thread cancels the statement when its request arrives. */
    public Object executeAndCancel(String sql) throws Exception {
      return sendAndSignal("cancel", id, sql);
    }

    /** Another thread sets the statement's tag when its request arrives. */
    public void executeAndSetTag(String sql, String tag) throws Exception {
      sendAndSignal("parameterMeanwhile", id, sql, tag);
    }

    private Object sendAndSignal(Object... command) throws Exception {
      try (Emulator.Rule ignored =
          account
              .emulator()
              .onRequest(
                  request -> {
                    if (request.sql().equals(command[2])) {
                      signal();
                    }
                  })) {
        return send(command);
      }
    }

    /** Runs a new query, and returns its row of history. */
    public Query probe() throws Exception {
      String sql = "select '" + UUID.randomUUID() + "'";
      execute(sql);
      return account.query(sql);
    }
  }
}
