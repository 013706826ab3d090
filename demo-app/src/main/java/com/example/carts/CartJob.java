package com.example.carts;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Bills a day's carts, and times each step. Usage: {@code CartJob SCHEMA wasteful|mended}. */
public final class CartJob {
  private long stepStart = System.nanoTime();

  private CartJob() {}

  public static void main(String[] args) throws SQLException {
    String url = Objects.requireNonNull(System.getenv("JDBC_URL"), "JDBC_URL is not set");
    try (Shop shop = new Shop(url, args[0])) {
      fill(shop);
      Billing billing = args[1].equals("mended") ? new MendedCarts(shop) : new Carts(shop);
      CartJob job = new CartJob();
      Map<Long, Long> amounts = billing.load();
      job.finished("load");
      amounts = billing.addTax(amounts);
      job.finished("addTax");
      billing.invoice(amounts);
      job.finished("invoice");
      billing.close(amounts);
      job.finished("close");
      List<Long> byHour = billing.cartsByHour();
      job.finished("cartsByHour");
      long billed = shop.numbers("select sum(cents) from invoices").get(0);
      long closed = byHour.stream().mapToLong(count -> count).sum();
      System.out.println("Billed " + billed + " cents for " + closed + " carts");
    }
  }

  private static void fill(Shop shop) throws SQLException {
    shop.update(
        "create or replace table carts as select seq4() as id, mod(seq4(), 24) as hour,"
            + " false as closed from table(generator(rowcount => 60))");
    shop.update(
        "create or replace table items as select mod(seq4(), 60) as cart, 199 + seq4() as cents"
            + " from table(generator(rowcount => 180))");
    shop.update("create or replace table tax as select 20 as percent");
    shop.update("create or replace table invoices (cart number, cents number)");
  }

  private void finished(String step) {
    long now = System.nanoTime();
    System.out.printf("%-12s %5d ms%n", step, (now - stepStart) / 1_000_000);
    stepStart = now;
  }
}
