package dev.snowtag.tagging.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.tagging.config.Lines;
import dev.snowtag.tags.Tag;
import dev.snowtag.tags.internal.context.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StepsTest {
  private final Lines lines = new Lines();
  private final Steps steps = new Steps(lines);

  /** Stands for a servlet's request, and for an exchange of the JDK's server. */
  public static class Request {
    public String route = "/*";

    public String getMethod() {
      return "GET";
    }

    public Object getAttribute(String name) {
      return null;
    }

    public Request getHttpServletMapping() {
      return this;
    }

    public String getPattern() {
      return route;
    }
  }

  /** Stands for the description of a test of JUnit 4. */
  public static class Description {
    public String getClassName() {
      return "com.acme.OrdersTest$Refunds";
    }

    public String getMethodName() {
      return "refuses[card=4111]";
    }
  }

  @ParameterizedTest
  @EnumSource
  void eachRowHasItsClass(HostRow row) throws Exception {
    assertThat(row.host()).isNotNull();
  }

  @Test
  void aHostThatHasChangedGoesSilentAlone() {
    HostCall request = open(HostRow.SERVLET, new Request());
    HostCall job = open(HostRow.QUARTZ);
    assertThat(List.of(step().name, step().name)).containsOnly("GET /*");
    job.accept(null);
    request.accept(null);
    assertThat(step()).isNull();
    assertThat(lines.written).singleElement().asString().contains("version of Quartz");
  }

  @Test
  void aRequestOfATestAndAStepByHandAreUnitsOfTheirOwn() {
    HostCall test = open(HostRow.JUNIT_4, null, new Description());
    Step ofTest = step();
    HostCall request = open(HostRow.SERVLET, new Request());
    Step ofRequest = step();
    assertThat(open(HostRow.SERVLET, new Request())).as("the next filter").isNull();
    Step byHand;
    try (Tag poll = Tag.step("poll")) {
      byHand = step();
      assertThat(step().unit).isSameAs(byHand.unit);
      assertThat(Scope.values()).isEmpty();
    }
    assertThat(step().unit).isSameAs(ofRequest.unit);
    request.accept(null);
    assertThat(step().unit).isSameAs(ofTest.unit);
    test.accept(null);

    List<Step> all = List.of(ofTest, ofRequest, byHand);
    assertThat(all)
        .map(step -> step.name + " " + step.isTest)
        .containsExactly("OrdersTest.Refunds.refuses true", "GET /* false", "poll false");
    assertThat(all)
        .map(step -> step.unit.id)
        .doesNotHaveDuplicates()
        .allMatch(id -> id.matches("[0-9a-f]{16}"));
  }

  @Test
  void aCarriedTaskKeepsTheStepThoughTheServerHasReusedItsRequest() throws Exception {
    Request reused = new Request();
    reused.route = "/orders/*";
    HostCall request = open(HostRow.SERVLET, reused);
    Callable<Step> task = Tag.carry(this::step);
    Callable<Step> server =
        Tag.carry(
            () -> {
              open(HostRow.SERVLET, reused);
              return step();
            });
    request.accept(null);
    reused.route = "/other/*";

    assertThat(task.call().name).isEqualTo("GET /orders/*");
    assertThat(task.call().unit).isSameAs(task.call().unit).isNotSameAs(server.call().unit);
  }

  private HostCall open(HostRow row, Object... arguments) {
    List<Object> parts = new ArrayList<>(Arrays.asList(arguments));
    parts.add(0, this);
    return HostCall.open(row, parts.toArray(), 0, lines);
  }

  private Step step() {
    return steps.of(null);
  }
}
