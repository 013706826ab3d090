package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.assertFails;
import static dev.snowtag.emulator.Jdbc.one;
import static dev.snowtag.emulator.Jdbc.rows;
import static dev.snowtag.emulator.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements that change no data, with which jobs often start. */
class AdministrationTest {
  private Connection db;

  @BeforeEach
  void connect() throws SQLException {
    db = Jdbc.connect();
    run(db, "use role loader", "create table items (id int primary key)");
  }

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  @Test
  void tagsAndGrantsNeedTheirObjects() throws SQLException {
    run(
        db,
        "create tag cost_center",
        "alter table items set tag cost_center = 'finance'",
        "alter table items modify column id unset tag cost_center",
        "drop tag cost_center",
        "grant select, insert on table items to role analyst",
        "revoke usage on database snowtag from role analyst");
    assertFails(db, "alter table items set tag cost_center = 'finance'", 2003, "Tag ");
    assertFails(db, "grant select on table nope to role analyst", 2003, "NOPE");
    assertFails(db, "create schema s default_ddl_collation = 'en-ci'", 2, "DEFAULT_DDL_COLLATION");
    assertFails(db, "create stage s nope = 1", 1006, "NOPE");
  }

  @Test
  void aWarehousesSizeReachesShowAndHistory() throws SQLException {
    run(
        db,
        "create warehouse etl with warehouse_size = xsmall auto_suspend = 60",
        "select * from items",
        "alter warehouse set warehouse_size = 'X2LARGE' generation = '2'",
        "select * from items");
    assertThat(
            one(
                db,
                "show warehouses like 'etl' ->> select \"state\", \"size\", \"is_current\", \"generation\", \"auto_suspend\" from $1"))
        .isEqualTo("STARTED|2X-Large|Y|2|60");
    assertThat(
            rows(
                db,
                "select warehouse_size from table(information_schema.query_history_by_session()) where query_text = 'select * from items' order by start_time"))
        .containsExactly("X-Small", "2X-Large");
    assertFails(db, "alter warehouse etl set warehouse_size = huge", 1008, "HUGE");
  }

  @ParameterizedTest
  @CsvSource({"db=SNOWTAG, database", "schema=PUBLIC, schema", "warehouse=COMPUTE_WH, warehouse"})
  void aLoginThatAsksForACheckIsRefusedAnUnknownName(String setting, String kind)
      throws SQLException {
    String check = "&validateDefaultParameters=true";
    String url = Jdbc.EMULATOR.jdbcUrl().replace(setting, setting + "_NOPE");
    DriverManager.getConnection(url).close();
    DriverManager.getConnection(Jdbc.EMULATOR.jdbcUrl() + check).close();
    assertThatThrownBy(() -> DriverManager.getConnection(url + check))
        .hasMessageContaining("The requested " + kind + " does not exist");
  }

  @Test
  void aTableKnowsItsOwnerAndItsLastChange() throws SQLException {
    String query =
        "select table_owner, date_part(epoch_millisecond, last_altered) from information_schema.tables where table_schema = current_schema()";
    String created = one(db, query);
    run(db, "select * from items");
    assertThat(one(db, query)).isEqualTo(created).startsWith("LOADER|");
    run(db, "delete from items");
    String changed = one(db, query);
    run(db, "alter table items drop primary key");
    assertThat(changed).isGreaterThan(created).isLessThan(one(db, query));
    assertThat(rows(db, "show primary keys in table items")).isEmpty();
  }

  @Test
  void terseListingsHaveFiveColumns() throws SQLException {
    run(db, "create view v as select 1 a");
    String place = "|SNOWTAG|" + db.getSchema();
    assertThat(one(db, "show terse tables")).endsWith("|ITEMS|TABLE" + place);
    assertThat(one(db, "show terse objects like 'v'")).endsWith("|V|VIEW" + place);
    assertThat(one(db, "show terse schemas like 'public' in database snowtag"))
        .endsWith("|PUBLIC|null|SNOWTAG|null");
    assertFails(db, "show tables history", 2, "HISTORY");
  }
}
