package dev.snowtag.cli.checkout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.sqltext.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlFileTest {
  private static final String SCRIPT =
      """
      \uFEFF!set variable_substitution=true
      -- The day's orders; all of them.
      DELETE FROM orders
        WHERE day = ${day} AND shop = '&shop';
      insert into ${schema}.events_&day select * from {{ source }};
      insert into kinds values (1, 'a');
      insert into kinds values (2, 'b');
      select a from t where id in (:ids) and v:b = <% b %>;
      copy into t from @in/${day}/a.csv;
      create procedure p(n int) as $$ begin delete from ${schema}.t where a = :n; end $$;
      create function f() language javascript as $$ return ${rate}; $$;
      select * from ${table};
      truncate table twice;
      select count(*) from audit;
      commit;
      ${anything};
      """;

  private static final String MAPPER =
      """
      <?xml version="1.0"?>
      <!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "http://127.0.0.1:1/no.dtd">
      <mapper namespace="com.acme.Users">
        <sql id="all">select id, name from users</sql>
        <select id="byId"><include refid="all"/> where id = #{id,jdbcType=BIGINT}</select>
        <select id="search">
          <include refid="com.acme.Users.all"/>
          <where><if test="a"><![CDATA[ and age < #{a} ]]></if><if test="n">and name = #{n}</if></where>
        </select>
        <select id="scoped"><include refid="all"/> where age &gt; 0 ${scope}</select>
        <delete id="drop">delete from users where id in
          <foreach collection="ids" open="(" separator="," close=")">#{id}</foreach></delete>
        <select id="lock"><include refid="all"/> where id = #{id}</select>
        <sql id="loop"><include refid="loop"/></sql>
        <select id="endless">select 1 from <include refid="loop"/></select>
      </mapper>
      """;

  @TempDir static Path folder;
  private static Checkout checkout;

  @BeforeAll
  static void write() throws IOException {
    Files.writeString(folder.resolve("a.sql"), SCRIPT.replace("\n", "\r\n"));
    Files.writeString(folder.resolve("b.SQL"), "TRUNCATE TABLE twice");
    Files.writeString(folder.resolve("Users.xml"), MAPPER);
    Files.writeString(folder.resolve("broken.xml"), "<mapper><select>truncate table other");
    Files.writeString(
        folder.resolve("Job.java"),
        "package com.acme; class Job { String run = \"SELECT count(*) FROM audit\"; }");
    checkout = Checkout.open(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.sql:3      |        | delete from orders where day = 20270101 and shop = 'x'
          a.sql:3      |        | delete from orders where day = current_date() and shop = 'x'
          a.sql:5      |        | insert into dw.events_monday select * from raw.events
          a.sql:6      |        | insert into kinds values (2, 'b')
          a.sql:8      |        | select a from t where id in (?, ?) and v:b = 1
          a.sql:9      |        | copy into t from @in/monday/a.csv
          a.sql:10     |        | create procedure p(n int) as $$ begin delete from dw.t where a = :n; end $$
          a.sql:11     |        | create function f() language javascript as $$ return 5; $$
          a.sql:12     |        | select * from dw.days
                       |        | select * from dw.days where a = 1
                       |        | truncate table twice
                       |        | truncate table other
          Users.xml:5  | byId   | select id, name from users where id = ?
          Users.xml:13 | lock   | select id, name from users where id = ?
                       |        | select id, name from users where id = ?
          Users.xml:6  |        | select id, name from users
          Users.xml:6  |        | select id, name from users WHERE age < ? and name = ?
                       |        | select id, name from users where city = ?
          Users.xml:10 | scoped | select id, name from users where age > 0 and d in (select d from e)
          Users.xml:11 |        | delete from users where id in ( ? , ? )
          """)
  void aStatementIsFoundWhereOnePlaceFitsIt(String place, String method, String sql) {
    assertThat(
            checkout
                .sqlFile(Shape.of(sql), method == null ? null : "com.acme.Users." + method)
                .map(Object::toString)
                .orElse(null))
        .isEqualTo(place);
  }

  @ParameterizedTest
  @CsvSource({
    "a.sql:6, 'insert into kinds values (?, ?)'",
    "Job.java:1, select count(*) from audit",
    "Job.java:1, commit"
  })
  void theFileIsPreferredOnlyToCodeThatDoesNotHaveTheSqlItself(String place, String sql) {
    assertThat(checkout.locate("com.acme.Job.run:1", Shape.of(sql), null)).get().hasToString(place);
  }

  @Test
  void aStatementKnowsItsLinesAndWhatFitsIt() {
    SqlStatement first = SqlFile.read("a.sql", SCRIPT).get(0);
    SqlStatement search = SqlFile.read("Users.xml", MAPPER).get(1);

    assertThat(new int[] {first.line(), first.lastLine(), search.line(), search.lastLine()})
        .containsExactly(3, 4, 6, 9);
    assertThat(search.fits(Shape.of("select id, name from users where name = 'a'"))).isTrue();
    assertThat(first.fits(Shape.of("delete from orders"))).isFalse();
  }
}
