package com.example.limits;

import com.example.jobs.Snowflake;
import com.zaxxer.hikari.HikariDataSource;
import dev.snowtag.tags.Tag;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;

/** Jetty and HikariCP. A request's body is a {@link Script}, and its query names the tenant. */
public final class TenantService extends HttpServlet {
  private static final long serialVersionUID = 1;
  private static final HikariDataSource POOL = new HikariDataSource();

  /** Takes the size of the pool, and prints the port. */
  public static void main(String[] args) throws Exception {
    Snowflake.stopTelemetry();
    POOL.setJdbcUrl(Snowflake.url());
    POOL.setMaximumPoolSize(Integer.parseInt(args[0]));
    POOL.setConnectionTimeout(120_000);
    ServletContextHandler routes = new ServletContextHandler();
    routes.addServlet(new TenantService(), "/orders/*");
    routes.addServlet(new TenantService(), "/exports/*");
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    server.setHandler(routes);
    server.start();
    System.out.println(server.getURI().getPort());
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try (Tag tenant = Tag.named("work").label("tenant", request.getQueryString()).open();
        Connection connection = POOL.getConnection();
        Script script = new Script(connection)) {
      for (String line : request.getReader().lines().toList()) {
        response.getWriter().println(script.run(line));
      }
    } catch (SQLException failure) {
      throw new IOException(failure);
    }
  }
}
