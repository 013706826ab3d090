package com.example.bench;

import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Serves one real request of the JDK's server over and over, with no network in between. */
final class Requests {
  private final HttpExchange exchange;

  Requests() throws IOException {
    CompletableFuture<HttpExchange> served = new CompletableFuture<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/orders",
        request -> {
          served.complete(request);
          request.sendResponseHeaders(204, -1);
        });
    server.start();
    URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/orders/7")
        .toURL()
        .openStream()
        .close();
    server.stop(0);
    exchange = served.join();
  }

  /** Each call is a unit of its own. */
  void serve(HttpHandler handler) throws IOException {
    new Filter.Chain(List.of(), handler).doFilter(exchange);
  }
}
