package com.example.carts;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Billing as it is first written: right, and slow. {@link MendedCarts} is its twin. */
final class Carts implements Billing {
  private final Shop shop;

  Carts(Shop shop) {
    this.shop = shop;
  }

  @Override
  public Map<Long, Long> load() throws SQLException {
    Map<Long, Long> amounts = new TreeMap<>();
    for (long cart : shop.numbers("select id from carts")) {
      amounts.put(cart, items(cart).stream().mapToLong(cents -> cents).sum());
    }
    return amounts;
  }

  private List<Long> items(long cart) throws SQLException {
    return shop.numbers("select cents from items where cart = ?", cart);
  }

  @Override
  public Map<Long, Long> addTax(Map<Long, Long> amounts) throws SQLException {
    Map<Long, Long> taxed = new TreeMap<>();
    for (Map.Entry<Long, Long> cart : amounts.entrySet()) {
      long percent = shop.numbers("select percent from tax").get(0);
      taxed.put(cart.getKey(), cart.getValue() * (100 + percent) / 100);
    }
    return taxed;
  }

  @Override
  public void invoice(Map<Long, Long> amounts) throws SQLException {
    for (Map.Entry<Long, Long> cart : amounts.entrySet()) {
      shop.update("insert into invoices values (?, ?)", cart.getKey(), cart.getValue());
    }
  }

  @Override
  public void close(Map<Long, Long> amounts) throws SQLException {
    shop.connection().setAutoCommit(false);
    for (long cart : amounts.keySet()) {
      shop.update("update carts set closed = true where id = ?", cart);
      shop.connection().commit();
    }
    shop.connection().setAutoCommit(true);
  }

  @Override
  public List<Long> cartsByHour() throws SQLException {
    List<Long> counts = new ArrayList<>();
    for (int hour = 0; hour < 24; hour++) {
      try (Shop fresh = shop.connectAgain()) {
        counts.addAll(fresh.numbers("select count(*) from carts where closed and hour = ?", hour));
      }
    }
    return counts;
  }
}
