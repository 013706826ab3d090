package dev.snowtag.sqltext;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          read        | select * from Orders
          read        | select * from a, (select 1, 2) b, shop.sales."ORDERS" o
          read        | select * from a join b on a.x = b.x, shop..orders
          read        | select * from (a left join orders using (id))
          read        | select * from (orders join a using (id))
          read        | select (select max(id) from/**/orders), 1
          read        | select * from identifier('sales.orders')
          read        | select * from table('orders')
          read        | with orders as (select * from orders) select 1 from orders
          read        | with orders as (select 1) select * from sales.orders
          read        | merge into t using orders o on t.id = o.id when matched then update set a = 1
          read        | delete from t using a, orders where true
          read        | update t set a = 1 from orders
          read        | create table t clone orders
          read        | copy into @out from orders
          read        | describe table orders
          wrote       | insert into orders (a, b) values (1, 2)
          wrote       | insert overwrite into orders select 1
          wrote       | insert all into t into orders select 1
          wrote       | update orders set a = 1, orders = 2
          wrote       | delete from orders
          wrote       | truncate table if exists orders
          wrote       | truncate orders
          wrote       | copy into orders from @in
          wrote       | create or replace transient table if not exists orders (a int)
          wrote       | alter table t swap with orders
          wrote       | alter table t rename to orders
          wrote       | select 1; drop table orders
          read, wrote | insert into orders select * from orders
                      | select * from orders_archive, old_orders, "orders"
                      | select 'from orders', orders, a orders from t -- join orders
                      | select orders.id from t orders order by a, orders
                      | select extract(year from orders), a is distinct from orders from t
                      | select * from a join b using (orders) where a in (1, orders)
                      | select v:from orders, t.update orders, truncate(orders) from t
                      | with a as (select 1), orders as (select 1) select * from (select * from orders)
                      | select * from orders.items, table(orders(1))
                      | copy into t from @orders
                      | alter table t rename column a to orders
                      | select * from t where name like orders
          """)
  void aNameCountsOnlyWhereSqlMeansATable(String access, String sql) {
    assertThat(uses(sql, "orders", "SALES")).isEqualTo(access == null ? "" : access);
  }

  @ParameterizedTest
  @CsvSource({
    "sales.orders, orders, SALES, true",
    "sales.orders, orders, HR, false",
    "sales.orders, orders, , true",
    "sales.orders, hr.orders, SALES, false",
    "other.sales.orders, sales.orders, SALES, false",
    "\"Orders\", \"Orders\", SALES, true",
    "\"Orders\", Orders, SALES, false"
  })
  void theSessionCompletesAName(String wanted, String written, String schema, boolean found) {
    assertThat(uses("select 1 from " + written, wanted, schema)).isEqualTo(found ? "read" : "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a b", "a.", "a.b.c.d", "'a'", "a\"b", "my-table"})
  void whatIsNoNameIsRefused(String text) {
    assertThat(TableName.parse(text)).isNull();
  }

  @Test
  void everyTableIsListedAndNothingElse() {
    String sql =
        """
        with recursive r as (select 1 from seeds union all select 1 from r)
        select * from r, lateral flatten(v), (values (1, a)) w;
        execute immediate $$ begin delete from db.s."Log"; end $$;
        create stream s on table orders""";

    assertThat(Tables.in(sql))
        .map(Object::toString)
        .containsExactly("reads SEEDS", "writes DB.S.Log", "reads ORDERS");
  }

  private static String uses(String sql, String table, String schema) {
    return Tables.in(sql).stream()
        .filter(use -> TableName.parse(table).mayBe(use.name().in("SHOP", schema)))
        .map(use -> use.writes() ? "wrote" : "read")
        .distinct()
        .sorted()
        .collect(Collectors.joining(", "));
  }
}
