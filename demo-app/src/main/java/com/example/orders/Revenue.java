package com.example.orders;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;

/** Daily revenue by region, in dollars. */
final class Revenue {
  private final Db db;

  Revenue(Db db) {
    this.db = db;
  }

  void book(LocalDate day) throws SQLException {
    db.update("create table if not exists revenue (day date, region varchar, usd number(14,2))");
    db.transaction(
        () -> {
          db.update("delete from revenue where day = ?", day.toString());
          convertToDollars(day);
        });
  }

  String bestRegion() throws SQLException {
    return db.run("select region from revenue order by day desc, usd desc limit 1", List.of())
        .get(0);
  }

  private void convertToDollars(LocalDate day) throws SQLException {
    db.update(
        "insert into revenue select to_date(?), region, sum(amount / per_dollar)"
            + " from orders join rates using (currency) group by region",
        day.toString());
  }
}
