package dev.snowtag.tagging.config;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  private final Properties properties = new Properties();
  private final Map<String, String> variables = new HashMap<>();
  private final Environment environment = new Environment(properties, variables);
  private final List<String> lines = new ArrayList<>();

  @Test
  void theFlagBeatsAPropertyWhichBeatsAVariable() throws Exception {
    variables.putAll(
        Map.of("SNOWTAG_RUN", "v", "SNOWTAG_APP", "v", "SNOWTAG_LABEL_COST_CENTER", "v"));
    properties.putAll(Map.of("snowtag.run", "p", "snowtag.app", "p"));
    variables.put("SNOWTAG_URL", "the CLI's");
    Options options = options("run=f");
    assertThat(options.run()).isEqualTo("f");
    assertThat(options.app()).isEqualTo("p");
    assertThat(labels(options)).containsExactly(entry("cost_center", "v"));
    assertThat(lines).isEmpty();
  }

  @Test
  void aValueMayNameVariablesAndSaysSoWhereOneIsMissing() throws Exception {
    variables.put("TEAM", "fin$1");
    assertThat(labels(options("label.Owner=${TEAM}-${TEAM},label.b=x${NOPE},label.c=$$ ${ =")))
        .containsExactly(entry("Owner", "fin$1-fin$1"), entry("c", "$$ ${ ="));
    assertThat(lines)
        .containsExactly(
            "The option 'label.b' has ${NOPE}, a variable that is not set. It is ignored.");
  }

  @Test
  void aLabelMayReadPartsForEachStatementAndNeedsThemAll() throws Exception {
    variables.put("ENV", "eu");
    Map<String, String> filled =
        labels(options("label.a=${ENV}/${MDC:t}/${span:http.route}!,label.b=x${baggage:unset}"));
    assertThat(filled.get("a")).isEqualTo("eu/mdc(t)/span(http.route)!");
    assertThat(filled.get("b")).isNull();
    assertThat(lines).isEmpty();
  }

  @Test
  void sparkNamesTheRunUnlessItIsLocalAndAScheduledOne() {
    assertThat(new RunName(options(""), environment).of("local-1")).isEqualTo("spark:local-1");
    variables.put("GITHUB_RUN_ID", "77");
    assertThat(new RunName(options(""), environment).of("local-1")).isEqualTo("github:77");
    assertThat(new RunName(options(""), environment).of("app-1")).isEqualTo("spark:app-1");
    assertThat(new RunName(options("run=r"), environment).of("app-1")).isEqualTo("r");
  }

  @Test
  void prefixesMayBeListedInAnyUsualWay() {
    assertThat(options("skip=a.b,c.d;e.F:g.*,run=1,skip=h.i").skip())
        .containsExactly("a.b", "c.d", "e.F", "g.", "h.i");
    assertThat(lines).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "rnu=secret, 'rnu'",
    "verbose, 'verbose'",
    "log=secret, 'log'",
    "existing=secret, 'existing'",
    "enabled=secret, 'enabled'",
    "label.RUN=secret, label.RUN",
    "label.=secret, label.",
    "label.a=${cookie:secret}, ${cookie:...}",
    "label.a=secret${mdc:}, ${mdc:...}",
    "log=${mdc:secret}, only a label",
    "handoff=secret, 'handoff'",
    "format=secret, 'format'",
    "format={clas}secret, {clas}"
  })
  void aBadOptionIsNamedWithoutItsValueAndTheRestHold(String bad, String named) {
    Options options = options("app=a," + bad + ",run=r");
    assertThat(lines).singleElement().asString().contains(named).doesNotContain("secret");
    assertThat(options.run()).isEqualTo("r");
    assertThat(options.enabled()).isTrue();
    assertThat(options.labels()).isEmpty();
  }

  @Test
  void aNameCannotForgeALogLine() {
    options("a\nb=1");
    assertThat(lines).singleElement().asString().contains("'a b'");
  }

  @Test
  void schedulersNameTheRunInOrderOfPrecedence() {
    variables.put("CONTAINER_ID", "3f9a1c");
    assertThat(run()).matches("\\d{8}T\\d{6}Z-[0-9a-f]{6}").isEqualTo(run());
    variables.put("CONTAINER_ID", "container_e17_1410901177871_0001_02_000005");
    assertThat(run()).isEqualTo("yarn:application_1410901177871_0001:2");
    variables.putAll(Map.of("JOB_NAME", "etl", "BUILD_NUMBER", "9"));
    assertThat(run()).isEqualTo("jenkins:etl:9");
    variables.putAll(Map.of("GITHUB_RUN_ID", "77", "GITHUB_RUN_ATTEMPT", "2"));
    assertThat(run()).isEqualTo("github:77:2");
    variables.putAll(Map.of("AWS_BATCH_JOB_ID", "ab-1", "AWS_BATCH_JOB_ATTEMPT", "3"));
    assertThat(run()).isEqualTo("aws-batch:ab-1:3");
    variables.putAll(
        Map.of(
            "AIRFLOW_CTX_DAG_ID", "orders",
            "AIRFLOW_CTX_DAG_RUN_ID", "manual_1",
            "AIRFLOW_CTX_TASK_ID", "load",
            "AIRFLOW_CTX_TRY_NUMBER", "1"));
    assertThat(run()).isEqualTo("airflow:orders:manual_1:load:1");
    variables.put("SNOWTAG_RUN", "mine");
    assertThat(run()).isEqualTo("mine");
  }

  private String run() {
    return new RunName(options(""), environment).of(null);
  }

  private static Map<String, String> labels(Options options) throws Exception {
    Map<String, String> filled = new LinkedHashMap<>();
    for (Map.Entry<String, LabelValue> label : options.labels().entrySet()) {
      filled.put(
          label.getKey(),
          label
              .getValue()
              .fill((source, key) -> key.equals("unset") ? null : source + "(" + key + ")"));
    }
    return filled;
  }

  private Options options(String flag) {
    return new Options(
        flag,
        environment,
        new Diagnostics() {
          @Override
          protected void write(Level level, String line) {
            lines.add(line);
          }
        });
  }
}
