package com.example.batch;

import com.example.jobs.Snowflake;
import com.example.tasks.Sql;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A Camel route that polls with SQL, and calls a second route and a bean. */
public final class Routes extends RouteBuilder {
  private final CountDownLatch done = new CountDownLatch(1);

  static void run() throws Exception {
    try (CamelContext camel = new DefaultCamelContext()) {
      Routes routes = new Routes();
      camel.getRegistry().bind("snowflake", new DriverManagerDataSource(Snowflake.url()));
      camel.addRoutes(routes);
      camel.start();
      routes.done.await(1, TimeUnit.MINUTES);
    }
  }

  @Override
  public void configure() {
    from("direct:enrich")
        .routeId("enrich")
        .to("sql:select 'producer'")
        .process(exchange -> Sql.select("processor"));
    from("sql:select 'consumer'?initialDelay=0&repeatCount=1")
        .routeId("poll")
        .setBody(constant(""))
        .to("direct:enrich")
        .bean(this, "finish");
  }

  public void finish() {
    Sql.select("bean");
    done.countDown();
  }
}
