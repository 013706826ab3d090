package com.example.baskets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.emulator.EmulatorExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BasketsIT {
  @RegisterExtension static final EmulatorExtension SNOWFLAKE = new EmulatorExtension();

  @Test
  void addsUpEachBasket() throws SQLException {
    try (Connection connection = SNOWFLAKE.emulator().connect();
        Statement statement = connection.createStatement()) {
      statement.execute("create table items (basket int, cents int)");
      Baskets baskets = new Baskets(connection);
      baskets.add(1, 250);
      baskets.add(1, 100);
      baskets.add(2, 999);
      assertThat(baskets.totals()).isEqualTo(Map.of(1, 350L, 2, 999L));
    }
  }
}
