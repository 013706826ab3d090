package com.example.carts;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@link Carts}, with each piece of advice followed. */
final class MendedCarts implements Billing {
  private final Shop shop;

  MendedCarts(Shop shop) {
    this.shop = shop;
  }

  @Override
  public Map<Long, Long> load() throws SQLException {
    String sql = "select id, cents from carts left join items on cart = id";
    Map<Long, Long> amounts = new TreeMap<>();
    shop.query(sql, row -> amounts.merge(row.getLong(1), row.getLong(2), Long::sum));
    return amounts;
  }

  @Override
  public Map<Long, Long> addTax(Map<Long, Long> amounts) throws SQLException {
    long percent = shop.numbers("select percent from tax").get(0);
    Map<Long, Long> taxed = new TreeMap<>(amounts);
    taxed.replaceAll((cart, cents) -> cents * (100 + percent) / 100);
    return taxed;
  }

  @Override
  public void invoice(Map<Long, Long> amounts) throws SQLException {
    String sql = "insert into invoices values (?, ?)";
    try (PreparedStatement insert = shop.connection().prepareStatement(sql)) {
      for (Map.Entry<Long, Long> cart : amounts.entrySet()) {
        insert.setLong(1, cart.getKey());
        insert.setLong(2, cart.getValue());
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  @Override
  public void close(Map<Long, Long> amounts) throws SQLException {
    shop.connection().setAutoCommit(false);
    shop.update("update carts set closed = true where id in (select cart from invoices)");
    shop.connection().commit();
    shop.connection().setAutoCommit(true);
  }

  @Override
  public List<Long> cartsByHour() throws SQLException {
    List<Long> counts = new ArrayList<>();
    for (int hour = 0; hour < 24; hour++) {
      counts.addAll(shop.numbers("select count(*) from carts where closed and hour = ?", hour));
    }
    return counts;
  }
}
