package com.example.orders;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Stages a day's feeds. They are generated here, where a real job would read files. */
final class OrderLoader {
  private static final List<String> REGIONS = List.of("Europe", "Britain", "Japan");
  private static final List<String> CURRENCIES = List.of("EUR", "GBP", "JPY");
  private static final List<String> UNITS_PER_DOLLAR = List.of("0.92", "0.79", "151.30");

  private final Db db;

  OrderLoader(Db db) {
    this.db = db;
  }

  void loadOrders(LocalDate day) throws SQLException {
    db.update(
        "create or replace table orders"
            + " (id int, region varchar, currency varchar, amount number(12,2))");
    Random feed = new Random(day.toEpochDay());
    List<Object[]> orders = new ArrayList<>();
    for (int id = 1; id <= 2000; id++) {
      int market = feed.nextInt(REGIONS.size());
      BigDecimal amount = BigDecimal.valueOf(feed.nextInt(50_000), 2);
      orders.add(new Object[] {id, REGIONS.get(market), CURRENCIES.get(market), amount});
    }
    db.run("insert into orders values (?, ?, ?, ?)", orders);
  }

  void loadRates(LocalDate day) throws SQLException {
    db.update("create or replace table rates (currency varchar, per_dollar number(10,2))");
    List<Object[]> rates = new ArrayList<>();
    for (int market = 0; market < CURRENCIES.size(); market++) {
      // The feed sends zero while a market is closed.
      String rate = day.getDayOfWeek() == DayOfWeek.SATURDAY ? "0" : UNITS_PER_DOLLAR.get(market);
      rates.add(new Object[] {CURRENCIES.get(market), new BigDecimal(rate)});
    }
    db.run("insert into rates values (?, ?)", rates);
  }
}
