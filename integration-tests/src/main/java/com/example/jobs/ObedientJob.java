package com.example.jobs;

import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;

/** Makes the JDBC calls that a test sends to its standard input, so one JVM serves many tests. */
public final class ObedientJob {
  private final List<Connection> connections = new ArrayList<>();
  private final List<Statement> statements = new ArrayList<>();

  private ObedientJob() {}

  public static void main(String[] args) throws IOException, ClassNotFoundException {
    ObedientJob job = new ObedientJob();
    ObjectOutputStream replies = new ObjectOutputStream(System.out);
    replies.flush();
    ObjectInputStream commands = new ObjectInputStream(System.in);
    try {
      while (true) {
        Object[] command = (Object[]) commands.readObject();
        try {
          replies.writeObject(job.obey(command));
        } catch (SQLException failure) {
          replies.writeObject(new SQLException(failure.getMessage(), failure.getSQLState()));
        }
        replies.flush();
      }
    } catch (EOFException testIsOver) {
      System.exit(0);
    }
  }

  private Object obey(Object[] command) throws SQLException {
    if (command[0].equals("connect")) {
      Connection connection = Snowflake.connect((String) command[1], (Properties) command[2]);
      connections.add(connection);
      statements.add(connection.createStatement());
      return connections.size() - 1;
    }
    int id = (Integer) command[1];
    switch ((String) command[0]) {
      case "parameter":
        Snowflake.setParameter(statements.get(id), (String) command[2], command[3]);
        return "";
      case "prepared":
        return prepared(connections.get(id), (String) command[2], (String) command[3]);
      case "batch":
        return batch(connections.get(id), (String) command[2], (Integer) command[3]);
      case "autoCommit":
        connections.get(id).setAutoCommit((Boolean) command[2]);
        return "";
      case "timeout":
        return withTimeout(connections.get(id), (String) command[2]);
      case "cancel":
        return cancelled(connections.get(id), (String) command[2]);
      case "parameterMeanwhile":
        return withTagMeanwhile(statements.get(id), (String) command[2], command[3]);
      default:
        return execute(statements.get(id), (String) command[2]);
    }
  }

  private static List<String> execute(Statement statement, String sql) throws SQLException {
    return statement.execute(sql) ? firstRow(statement.getResultSet()) : new ArrayList<>();
  }

  private static List<String> prepared(Connection connection, String sql, String value)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, value);
      return firstRow(statement.executeQuery());
    }
  }

  private static String batch(Connection connection, String sql, int rows) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int row = 0; row < rows; row++) {
        statement.setInt(1, row);
        statement.addBatch();
      }
      return Arrays.toString(statement.executeBatch());
    }
  }

  private static List<String> withTimeout(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      return execute(statement, sql);
    }
  }

  private static List<String> cancelled(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return whileRunning(statement, sql, statement::cancel);
    }
  }

  private static List<String> withTagMeanwhile(Statement statement, String sql, Object tag)
      throws SQLException {
    return whileRunning(statement, sql, () -> Snowflake.setParameter(statement, "QUERY_TAG", tag));
  }

  /** The other thread acts once the test, which sees the request arrive, sends a byte. */
  private static List<String> whileRunning(Statement statement, String sql, AutoCloseable action)
      throws SQLException {
    CompletableFuture<Void> other =
        CompletableFuture.runAsync(
            () -> {
              try {
                if (System.in.read() >= 0) {
                  action.close();
                }
              } catch (Exception failure) {
                throw new IllegalStateException(failure);
              }
            });
    try {
      return execute(statement, sql);
    } finally {
      other.join();
    }
  }

  private static List<String> firstRow(ResultSet rows) throws SQLException {
    List<String> row = new ArrayList<>();
    int columns = rows.next() ? rows.getMetaData().getColumnCount() : 0;
    for (int i = 1; i <= columns; i++) {
      row.add(rows.getString(i));
    }
    return row;
  }
}
