package com.example.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;

/** Serves two endpoints on loopback, visits them, and stops. Usage: {@code Storefront SCHEMA}. */
public final class Storefront {
  private static final int VISITS = 10;

  private interface Page {
    String text() throws SQLException;
  }

  private Storefront() {}

  public static void main(String[] args) throws IOException, SQLException {
    String url = Objects.requireNonNull(System.getenv("JDBC_URL"), "JDBC_URL is not set");
    Properties login = new Properties();
    login.setProperty("schema", args[0]);
    try (Connection connection = DriverManager.getConnection(url, login)) {
      Catalog catalog = new Catalog(connection);
      catalog.fill();
      HttpServer server =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      server.createContext("/products", request -> answer(request, catalog::list));
      server.createContext("/offer", request -> answer(request, () -> catalog.price(3)));
      server.start();
      try {
        for (int i = 0; i < VISITS; i++) {
          visit(server, "/products");
          visit(server, "/offer");
        }
      } finally {
        server.stop(0);
      }
      System.out.println("Served " + 2 * VISITS + " requests");
    }
  }

  private static void answer(HttpExchange request, Page page) throws IOException {
    try (request) {
      byte[] body = page.text().getBytes(UTF_8);
      request.sendResponseHeaders(200, body.length);
      request.getResponseBody().write(body);
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  private static void visit(HttpServer server, String path) throws IOException {
    URI address = URI.create("http://localhost:" + server.getAddress().getPort() + path);
    try (InputStream body = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      body.readAllBytes();
    }
  }
}
