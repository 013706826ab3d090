package com.example.demo;

import com.example.orders.OrderJob;
import com.example.storefront.Storefront;
import dev.snowtag.emulator.Emulator;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The demo. With a JDBC URL it runs on that account, in a schema that it removes again. */
public final class Demo {
  private static final String AGENT_OPTIONS = "app=orders-etl,label.team=finance,run=";

  private final ScratchSchema schema;
  private final Jvms jvms;
  private final String since = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();

  private Demo(ScratchSchema schema, Jvms jvms) {
    this.schema = schema;
    this.jvms = jvms;
  }

  public static void main(String[] args) throws InterruptedException {
    try (Emulator emulator = args.length == 0 ? Emulator.start() : null) {
      String url = emulator == null ? args[0] : emulator.jdbcUrl();
      try (ScratchSchema schema = new ScratchSchema(url)) {
        new Demo(schema, new Jvms(url)).run();
      }
    } catch (IOException | SQLException failure) {
      System.err.println("The demo failed: " + withoutUrl(String.valueOf(failure.getMessage())));
      System.exit(1);
    }
  }

  private void run() throws IOException, SQLException, InterruptedException {
    String friday = "friday-" + schema.suffix();
    String saturday = "saturday-" + schema.suffix();
    String examples = "examples-" + schema.suffix();

    heading("A JDBC job that knows nothing of Snowtag, with one JVM flag");
    jvms.job(0, AGENT_OPTIONS + friday, OrderJob.class, schema.name(), "2027-01-01");
    heading("Its query history");
    schema.printHistory(friday);

    heading("DataFrames, scopes, pipelines and a stored procedure");
    jvms.job(
        0, "app=examples,label.team=data,run=" + examples, Examples.class, schema.name(), examples);
    heading("The history of the table copy, from the client");
    schema.printHistory(examples + "-client");
    heading("And from inside the stored procedure");
    schema.printHistory(examples + "-procedure");

    heading("Advice for a wasteful job, and for its mended twin");
    Wastes.show(jvms, schema, since);

    heading("A web service: what each endpoint sends, and what to change");
    String service = "service-" + schema.suffix();
    jvms.job(0, "app=storefront,run=" + service, Storefront.class, schema.name());
    jvms.cli("steps", "--where", "run=" + service, "--since", since);
    jvms.cli("advise", service, "--since", since);

    heading("The JDBC job again, on a day when it fails");
    jvms.job(1, AGENT_OPTIONS + saturday, OrderJob.class, schema.name(), "2027-01-02");
    jvms.cli("diff", friday, saturday, "--since", since);

    heading("Friday's run, read back");
    jvms.cli("show", friday, "--since", since);
    jvms.cli("cost", "--by", "team,site", "--run", friday, "--price", "3", "--since", since);
    jvms.cli("report", friday, "--since", since, "--file", "demo-app/target/report.html");

    Ending ending = new Ending(schema, jvms);
    heading("On call: from the ID of Saturday's failed query to its line");
    ending.fromAlertToLine(saturday, since);
    heading("In a pull request: a change adds a query for each row");
    ending.catchAddedLoop();
    heading("In another: a column is renamed, and the deployed code still reads it");
    PullRequest.review(jvms, schema, since);
  }

  private static void heading(String text) {
    System.out.println("\n== " + text + "\n");
  }

  /** The driver quotes a URL that it cannot read, password and all. */
  private static String withoutUrl(String message) {
    return message.replaceAll("\\S*://\\S*|jdbc:\\S*", "the URL");
  }
}
