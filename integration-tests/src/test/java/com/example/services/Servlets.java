package com.example.services;

import com.example.tasks.Sql;
import dev.snowtag.tags.Tag;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.EnumSet;
import java.util.concurrent.Callable;
import org.eclipse.jetty.ee11.servlet.ErrorPageErrorHandler;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.request.MockMvcRequestBuilders;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.support.AnnotationConfigWebApplicationContext;
import org.springframework.web.servlet.DispatcherServlet;

/** Spring MVC behind a filter, in Jetty and in MockMvc. */
final class Servlets {
  private Servlets() {}

  @RestController
  public static class Owners {
    @GetMapping("/owners/{id}")
    public String find(HttpServletRequest request) {
      Sql.select(request.getParameter("word"));
      return "found";
    }

    @PostMapping("/owners/{id}/pets")
    public String add(HttpServletRequest request) {
      return find(request);
    }

    @GetMapping("/later")
    public Callable<String> later(HttpServletRequest request) {
      String word = request.getParameter("word");
      return Tag.carry(
          () -> {
            Sql.select(word);
            return "done";
          });
    }
  }

  static class Failing extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      Sql.select("error page");
      response.sendError(404);
    }
  }

  static void inJetty() throws Exception {
    AnnotationConfigWebApplicationContext spring = new AnnotationConfigWebApplicationContext();
    spring.register(Owners.class);
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(new DispatcherServlet(spring), "/").setAsyncSupported(true);
    context.addServlet(new Failing(), "/exports/*");
    context
        .addFilter(filter(), "/*", EnumSet.of(DispatcherType.REQUEST, DispatcherType.ASYNC))
        .setAsyncSupported(true);
    ErrorPageErrorHandler errors = new ErrorPageErrorHandler();
    errors.addErrorPage(404, "/owners/0");
    context.setErrorHandler(errors);
    Server jetty = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    jetty.setHandler(context);
    jetty.start();
    int port = jetty.getURI().getPort();
    ServicesJob.getTwice(port, "/owners/ada?word=jetty");
    ServicesJob.getTwice(port, "/later?word=asynchronous");
    ServicesJob.getTwice(port, "/exports/ada?word=error+page");
    jetty.stop();
  }

  static void inMockMvc() throws Exception {
    MockMvc mvc = MockMvcBuilders.standaloneSetup(new Owners()).addFilters(filter()).build();
    for (int round = 0; round < 2; round++) {
      mvc.perform(MockMvcRequestBuilders.post("/owners/ada/pets").param("word", "mockmvc"));
    }
  }

  private static Filter filter() {
    return (request, response, chain) -> {
      Sql.select(request.getParameter("word"));
      chain.doFilter(request, response);
    };
  }
}
