package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.assertFails;
import static dev.snowtag.emulator.Jdbc.one;
import static dev.snowtag.emulator.Jdbc.rows;
import static dev.snowtag.emulator.Jdbc.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SqlRoutineTest {
  private Connection db;

  @BeforeEach
  void connect() throws SQLException {
    db = Jdbc.connect();
    run(db, "create table t (a int, b text)", "insert into t values (1, 'x'), (2, 'y'), (2, 'z')");
  }

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  @Test
  void aFunctionIsItsExpressionOrQuery() throws SQLException {
    run(
        db,
        "create function twice(n int) returns int as 'n + n'",
        "create function seen(n int) returns int as $$ select count(*) from t where a = n $$",
        "create function named(n int) returns table (name text) as $$ select b from t where a = n $$");
    assertThat(rows(db, "select twice(a), seen(a), seen(twice(a)) from t group by a order by a"))
        .containsExactly("2|1|2", "4|2|0");
    assertThat(rows(db, "select name from t, table(named(a + 1)) order by 1"))
        .containsExactly("y", "z");
    assertThat(
            one(
                db,
                "select sum(twice(uniform(0, 9, random())) % 2) from table(generator(rowcount => 99))"))
        .isEqualTo("0");
  }

  @Test
  void aFunctionOfUnknownMeaningIsRefused() throws SQLException {
    run(
        db,
        "create function f(n int) returns int as 'n'",
        "create function g(n int) returns int as 'f(n)'");
    assertFails(db, "select f(1.5)", 2, "NUMBER(2,1) where a SQL function declares NUMBER(38,0)");
    run(db, "create function h(a int) returns int as 'select max(a) from t'");
    assertFails(db, "select h(1)", 2, "both a column and a parameter");
    assertFails(
        db, "create function h() returns int as 'current_date'", 2023, "Declared return type");
    run(db, "create or replace function f(n int) returns int as 'g(n)'");
    assertFails(db, "select f(1)", 2, "recursive function");
  }

  @Test
  void onlyAProcedureWithCallersRightsLeavesATag() throws SQLException {
    String procedure =
        """
        create or replace procedure set_query_tag(tag varchar) returns varchar language sql execute as %s as
        begin
          insert into t values (3, :tag);
          execute immediate 'alter session set query_tag = ''' || tag || '''';
          return 'set ' || :tag;
        end;
        """;
    run(db, procedure.formatted("caller"));
    assertThat(one(db, "call set_query_tag('x')")).isEqualTo("set x");
    assertThat(one(db, "select current_query_tag(), b from t where a = 3")).isEqualTo("x|x");
    run(db, procedure.formatted("owner"));
    assertFails(db, "call set_query_tag('y')", 90236, "ALTER_SESSION");
  }

  @Test
  void aBlockIsOneStatementThatStopsAtAFailure() throws SQLException {
    assertThat(
            one(
                db,
                "begin delete from t where a = 1; return (select count(*) from t); delete from t; end"))
        .isEqualTo("2");
    assertThat(one(db, "execute immediate $$ begin select 1; end; $$")).isEqualTo("null");
    assertFails(
        db,
        "begin insert into t values (7, 'a'); select 1 / 0; delete from t; end;",
        100051,
        "STATEMENT_ERROR");
    assertThat(one(db, "select count(*) from t")).isEqualTo("3");
  }

  @Test
  void lastQueryIdCountsTheStatementsOfABlock() throws SQLException {
    run(db, "begin select 'inside'; return 'outside'; end");
    assertThat(one(db, "select * from table(result_scan(last_query_id()))")).isEqualTo("outside");
    assertThat(one(db, "select * from table(result_scan(last_query_id(4)))")).isEqualTo("inside");
  }

  @Test
  void aViewAndADefaultSeeTheTagOfTheStatementThatUsesThem() throws SQLException {
    run(
        db,
        "alter session set query_tag = 'made'",
        "create view v as select current_query_tag() tag",
        "create table audit (a int, tag text default current_query_tag())");
    try (Statement statement = db.createStatement()) {
      statement.unwrap(SnowflakeStatement.class).setParameter("QUERY_TAG", "used");
      statement.execute("insert into audit (a) values (1)");
      assertThat(rows(statement.executeQuery("select v.tag, audit.tag from v, audit")))
          .containsExactly("used|used");
    }
  }
}
