package dev.snowtag.tagging.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryPositionsTest {
  /** Each # is an index that must move. Every other character must stay. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from table(result_scan(last_query_id(#)))",
        "select Last_Query_Id /* 1 */ ( +# ), \"LAST_QUERY_ID\"(#), last_query_id(-1)",
        "select last_query_id(), last_query_id(0), last_query_id(?), last_query_id($1)",
        "select last_query_id(1 - 2), last_query_id(1.5), last_query_id(99999999999)",
        "select 'last_query_id(1)', $$last_query_id(1)$$, my_last_query_id(1) -- last_query_id(1)",
        "create or replace table t (a int) as select * from table(result_scan(last_query_id(#)))",
        "create view v as select last_query_id(1) a; select last_query_id(#)",
        "create task t as select last_query_id(1)",
        "alter task t modify as select last_query_id(1)",
        "create function f() returns text as $$ last_query_id(1) $$",
        "create procedure p() as declare a text; b text default last_query_id(1); begin"
            + " case when a then select 1; end case; begin transaction; return last_query_id(1);"
            + " end; select last_query_id(#)",
        "select * from table(result_scan(#)), table(\"RESULT_SCAN\"( (+#) )), table(result_scan(-1))",
        "select * from table(result_scan()), table(result_scan('1')), table(result_scan((1) - 2))",
        "desc result last_query_id(#); select result_scan + 1 from t",
        "select * from table(get_query_operator_stats(last_query_id(#))) ->> select * from $1",
        "execute immediate 'select * from table(result_scan(#))'",
        "begin return last_query_id(#); end",
        "execute immediate $$ select last_query_id(#) $$",
        "execute immediate 'select ''last_query_id(1)'', last_query_id(#)'",
        "execute immediate 'create view v as select last_query_id(1) a'",
        "select last_query_id("
      })
  void movesOnlyWhatRunsNow(String sql) {
    assertThat(QueryPositions.moveByOne(sql.replace("#", "9"))).isEqualTo(sql.replace("#", "10"));
  }
}
