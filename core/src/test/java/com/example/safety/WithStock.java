package com.example.safety;

import static com.example.support.Snowflake.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.pipelines.OnEmulator;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.Updatable;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a table STOCK of four SKUs, and a table SOLD that has one of them. */
abstract class WithStock extends OnEmulator {
  static final List<String> STOCK = List.of("1,10", "2,20", "3,30", "4,40");
  Updatable stock;
  Updatable sold;

  @BeforeEach
  final void resetTables() {
    run(
        "create or replace table stock (sku int, qty int) as select * from values (1, 10), (2, 20), (3, 30), (4, 40)");
    run("create or replace table sold (sku int, qty int) as select * from values (2, 1), (7, 5)");
    stock = session.table("stock");
    sold = session.table("sold");
  }

  static List<String> sorted(DataFrame frame) {
    return rows(frame).stream().sorted().toList();
  }

  final void assertRefused(Runnable program, String... messageParts) {
    assertThatThrownBy(program::run).hasMessageContainingAll(messageParts);
    assertThat(sorted(session.table("stock"))).isEqualTo(STOCK);
  }
}
