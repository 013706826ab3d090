package dev.snowtag.it.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("account")
class DemoIT {
  @Test
  void runsOnAGivenAccountAndLeavesNothingThere() throws Exception {
    Path report = Built.ROOT.resolve("demo-app/target/report.html");
    Files.deleteIfExists(report);
    try (Account account = new Account()) {
      Jvm.Finished demo =
          new Jvm(Jdk.current())
              .in(Built.ROOT)
              .run("-jar", "demo-app/target/snowtag-demo.jar", account.url())
              .ok();

      assertThat(demo.agentLines()).isEmpty();
      assertThat(demo.out())
          .containsSubsequence(
              "\"caller\":\"com.example.orders.Statements.send\"",
              "> OrderLoader.loadOrders:",
              "> Revenue.convertToDollars:",
              "Copied 100 rows from the client",
              "Copied 50 rows in a stored procedure",
              "CUSTOMER-NO-",
              "copy/counted/replace",
              "inside the stored procedure",
              "-procedure\"",
              "copy/counted/replace",
              "$ snowtag diff",
              "Revenue.convertToDollars",
              "Division by zero",
              "$ snowtag show",
              "OrderJob.audit",
              "$ snowtag cost",
              "finance",
              "== On call",
              "com.example.orders.Revenue.convertToDollars:",
              "Revenue.java",
              "$ snowtag check after",
              "NEW",
              "com.example.demo.TopOrders.",
              "$ snowtag review",
              "breaks V2__amount.sql:1",
              "Carts.items is on the path of 60 queries")
          .doesNotContain("password=");
      assertThat(demo.out().lines().filter(line -> line.endsWith(", in billing")))
          .containsExactlyInAnyOrder(
              "n-plus-one at com.example.carts.Carts.items:27, in billing",
              "repeated-query at com.example.carts.Carts.addTax:34, in billing",
              "row-by-row at com.example.carts.Carts.invoice:43, in billing",
              "row-by-row at com.example.carts.Carts.close:51, in billing",
              "commit-per-row at com.example.carts.Carts.close:52, in billing",
              "connection-per-query at com.example.carts.Carts.cartsByHour:62, in billing");
      String billed = "Billed 62292 cents for 60 carts";
      assertThat(demo.out())
          .containsSubsequence(
              billed, "the loop at Carts.load:21", billed, "No findings in 1 run.");
      assertThat(demo.out())
          .containsPattern("GET /products +10 +0 +70 +7 +7 .* Catalog.price:")
          .containsPattern("GET /offer +10 +0 +10 +1 +1 ")
          .containsSubsequence(
              "$ snowtag advise service-",
              "GET /products sends 6 look-ups a request, in 10 requests",
              "1 finding in 1 run.");
      assertThat(pathsIn(report)).contains("OrderLoader.loadOrders");
      assertThat(account.execute("show schemas like 'SNOWTAG_DEMO%'")).isNull();
    }
  }

  /** A report's data is deflated, and in Base64. */
  private static String pathsIn(Path report) throws IOException {
    String from = Files.readString(report).split("data:field.path.values\">", 2)[1];
    byte[] packed = Base64.getDecoder().decode(from.substring(0, from.indexOf('<')));
    return new String(
        new InflaterInputStream(new ByteArrayInputStream(packed)).readAllBytes(), UTF_8);
  }
}
