package com.example.journal;

import com.example.jobs.Snowflake;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Two jobs that change one table through one helper. The first keeps its transaction open. */
public final class Ledger {
  private Ledger() {}

  public static void main(String[] args) throws SQLException, IOException {
    try (Connection connection = Snowflake.connect()) {
      if (args[0].equals("post")) {
        post(connection);
      } else {
        purge(connection);
      }
    }
  }

  private static void post(Connection connection) throws SQLException, IOException {
    send(connection, "begin");
    send(connection, "update ledger set amount = amount + 1 where id = 1");
    send(connection, "select count(*) from ledger");
    System.out.println("holding");
    if (System.in.read() != 0) {
      send(connection, "commit");
    }
  }

  private static void purge(Connection connection) throws SQLException {
    send(connection, "select min(id) from ledger");
    send(connection, "delete from ledger where id = 2");
  }

  private static void send(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
