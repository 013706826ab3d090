package com.example.services;

import com.example.tasks.Sql;
import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpServer;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.net.URI;
import org.glassfish.jersey.jdkhttp.JdkHttpServerFactory;
import org.glassfish.jersey.server.ResourceConfig;
import org.jboss.resteasy.mock.MockDispatcherFactory;
import org.jboss.resteasy.mock.MockHttpRequest;
import org.jboss.resteasy.mock.MockHttpResponse;
import org.jboss.resteasy.spi.Dispatcher;

/** A JAX-RS resource under Jersey and RESTEasy, and a plain handler of the JDK's server. */
final class Resources {
  private Resources() {}

  @Path("shops/{shop}/")
  public static class Shop {
    @GET
    @Path("/orders/{id}")
    public String find(@QueryParam("word") String word) {
      ServicesJob.twice(word);
      return "found";
    }
  }

  static void inHttpServer() throws Exception {
    HttpServer server =
        JdkHttpServerFactory.createHttpServer(
            URI.create("http://127.0.0.1:0/"), new ResourceConfig(Shop.class));
    server
        .createContext(
            "/plain",
            exchange -> {
              Sql.select("jdk");
              exchange.sendResponseHeaders(204, -1);
              exchange.close();
            })
        .getFilters()
        .add(Filter.beforeHandler("audit", exchange -> Sql.select("jdk")));
    ServicesJob.getTwice(server.getAddress().getPort(), "/plain/ada");
    ServicesJob.getTwice(server.getAddress().getPort(), "/shops/ada/orders/7?word=jersey");
    server.stop(0);
  }

  static void inResteasy() throws Exception {
    Dispatcher dispatcher = MockDispatcherFactory.createDispatcher();
    dispatcher.getRegistry().addSingletonResource(new Shop());
    for (int round = 0; round < 2; round++) {
      dispatcher.invoke(
          MockHttpRequest.get("/shops/ada/orders/7?word=resteasy"), new MockHttpResponse());
    }
  }
}
