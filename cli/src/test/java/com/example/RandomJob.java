package com.example;

import dev.snowtag.tags.Tag;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A job whose work follows from a seed. It prints how its run should be judged.
 *
 * <p>Arguments: a JDBC URL and the seed.
 */
public final class RandomJob {
  private interface Work {
    void run() throws SQLException;
  }

  private final Connection connection;
  private final Random random;
  private boolean recovered;
  private boolean failed;

  private RandomJob(Connection connection, long seed) {
    this.connection = connection;
    random = new Random(seed);
  }

  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection(args[0])) {
      RandomJob job = new RandomJob(connection, Long.parseLong(args[1]));
      job.run();
      System.out.println(job.failed ? "failed" : job.recovered ? "recovered" : "ok");
    }
  }

  private void run() throws SQLException {
    send("create temporary table carts (id int, n int)");
    List<Work> kinds =
        new ArrayList<>(
            List.of(
                this::lookUps,
                this::repeats,
                this::rowByRow,
                this::inLists,
                this::staging,
                this::retry));
    Collections.shuffle(kinds, random);
    kinds.subList(0, 2).clear();
    kinds.add(
        random.nextInt(kinds.size()),
        List.<Work>of(this::inLists, this::nextRow, this::nextRequest).get(random.nextInt(3)));
    for (Work work : kinds) {
      if (random.nextBoolean()) {
        try (Tag step = Tag.step("part " + random.nextInt(2))) {
          work.run();
        }
      } else {
        work.run();
      }
    }
  }

  private void lookUps() throws SQLException {
    boolean bound = random.nextBoolean();
    for (int id = 50 + random.nextInt(20); id > 0; id--) {
      if (bound) {
        send("-- the cart's count\nselect n from carts where id = ?", id);
      } else {
        send("SELECT n FROM carts WHERE id = " + id);
      }
    }
  }

  private void repeats() throws SQLException {
    connection.setAutoCommit(random.nextBoolean());
    for (int left = 50 + random.nextInt(20); left > 0; left--) {
      send("select max(n) from carts");
    }
    connection.setAutoCommit(true);
  }

  private void rowByRow() throws SQLException {
    for (int id = 50 + random.nextInt(20); id > 0; id--) {
      send("insert into carts values (?, ?)", id, random.nextInt(9));
    }
  }

  private void inLists() throws SQLException {
    for (int i = 0; i < 3; i++) {
      send("select id from carts where n in (0" + ", 1".repeat(random.nextInt(30)) + ")");
    }
  }

  private void staging() throws SQLException {
    String table = "stage_%016x".formatted(random.nextLong());
    send("create temporary table " + table + " as select * from carts");
    send("drop table " + table);
  }

  private void retry() throws SQLException {
    String sql = "select count(*) from late where n = ?";
    if (!succeeds(sql, 1)) {
      send("create temporary table late (n int)");
      recovered = succeeds(sql, 1);
    }
  }

  private void nextRow() {
    for (int divisor = 0; divisor < 2; divisor++) {
      failed |= !succeeds("select 1 / ?", divisor);
    }
  }

  private void nextRequest() throws SQLException {
    for (int request = 0; request < 2; request++) {
      try (Tag step = Tag.step("request")) {
        failed |= !succeeds("select count(*) from missing");
      }
      send("create temporary table if not exists missing (n int)");
    }
  }

  private boolean succeeds(String sql, int... values) {
    try {
      send(sql, values);
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  private void send(String sql, int... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setInt(i + 1, values[i]);
      }
      statement.execute();
    }
  }
}
