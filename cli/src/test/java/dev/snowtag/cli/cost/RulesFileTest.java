package dev.snowtag.cli.cost;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.snowtag.cli.cost.Rules.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "user_name,warehouse_name,team\netl_*,LOAD_WH,data\n,BI_WH,\"sales, west\"\n",
        "\uFEFFTeams, 2027;;\r\n;;\r\nUser;Warehouse Name;TEAM\r\nETL_*;load_wh;data\r\n;;\r\n;BI_WH;sales, west",
        "\"user\";\"warehouse\";\"team\"\n\"ETL_*\";\"LOAD_WH\";\"data\"\n;BI_WH;sales, west",
        "# ours\nteam\tuser_name\twarehouse\tNote\t\ndata\tETL_*\tLOAD_WH\tnightly\t\nsales, west\t\tBI_WH\n",
        "user,warehouse,team,Remarks\nETL_*,LOAD_WH,data,\"Two\nlines\"\n,BI_WH,\"sales, west\",",
        "user,warehouse,team,ticket\nETL_*,LOAD_WH,data,\n,BI_WH,\"sales, west\",",
        "user_name, warehouse_name, team\nETL_* , LOAD_WH, data\n, BI_WH, \"sales, west\"\n"
      })
  void aFileReadsTheSameHoweverItWasSaved(String text) throws IOException {
    Rules rules = read(text);

    assertThat(rules.key()).isEqualTo("team");
    assertThat(rules.inputs()).containsExactly("user_name", "warehouse_name");
    assertThat(team(rules, "ETL_1", "LOAD_WH")).isEqualTo("data");
    assertThat(team(rules, "ETL_1", "BI_WH")).isEqualTo("sales, west");
    assertThat(team(rules, "ANA", "LOAD_WH")).isNull();
  }

  @Test
  void theFirstRuleThatFitsDecidesAndOnlyAStarIsSpecial() throws IOException {
    Rules rules = read("user_name,team\nA.B,dotted\nA*B*A,starred\n*,rest");

    assertThat(team(rules, "A.B", "")).isEqualTo("dotted");
    assertThat(team(rules, "ABA", "")).isEqualTo("starred");
    assertThat(team(rules, "AxB", "")).isEqualTo("rest");
    assertThat(team(rules, "A", "")).isEqualTo("rest");
    assertThat(rules.find(key -> null).map(Rule::value)).contains("rest");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "user_name,dept/ANA,x           | has no header that names a key of --by (team, user_name)",
        "user_name,team                 | line 1: no rule follows",
        "user,user_name,team/a,b,c      | line 1: the header names a column twice",
        "user_name,team/ANA,a/BOB       | line 3: the rule has no team",
        "user_name,team/,a              | line 2: the rule looks at nothing",
        "user_name,team/ANA,a,b         | line 2: \"b\" stands under no column",
        "user_name,team/ANA,a/ANA,b     | line 3: line 2 gives the same work to a",
        "user,team,note/ANA,a,\"x/B,b,y/ | line 2: a cell runs over several lines",
        "user_name,team/ANA,\"a/BOB,b/  | line 2: a cell runs over several lines"
      })
  void aBadFileIsRefusedWithItsLine(String text, String message) {
    assertThatThrownBy(() -> read(text.replace('/', '\n'))).hasMessageContaining(message);
  }

  @Test
  void aFileThatCannotBeReadIsNamed() throws IOException {
    Path wide = Files.writeString(folder.resolve("wide.csv"), "user,team", UTF_16);

    assertThatThrownBy(() -> RulesFile.read(wide, List.of("team")))
        .hasMessageContaining("wide.csv is not UTF-8");
    assertThatThrownBy(() -> RulesFile.read(folder.resolve("none.csv"), List.of("team")))
        .hasMessageContaining("There is no file");
  }

  private Rules read(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("rules.csv"), text);
    return RulesFile.read(file, List.of("team", "user_name"));
  }

  private static String team(Rules rules, String user, String warehouse) {
    return rules
        .find(Map.of("user_name", user, "warehouse_name", warehouse)::get)
        .map(Rule::value)
        .orElse(null);
  }
}
