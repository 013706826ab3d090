package com.example.carts;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** The job's steps. Amounts are in cents, by the ID of their cart. */
interface Billing {
  Map<Long, Long> load() throws SQLException;

  Map<Long, Long> addTax(Map<Long, Long> amounts) throws SQLException;

  void invoice(Map<Long, Long> amounts) throws SQLException;

  void close(Map<Long, Long> amounts) throws SQLException;

  List<Long> cartsByHour() throws SQLException;
}
