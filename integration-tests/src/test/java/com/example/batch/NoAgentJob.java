package com.example.batch;

import com.example.jobs.Snowflake;
import dev.snowtag.core.Session;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.request.MockMvcRequestBuilders;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Works through {@code core} under the hosts that need no agent. */
@RestController
public final class NoAgentJob {
  private final Session session;

  private NoAgentJob(Session session) {
    this.session = session;
  }

  public static void main(String[] args) throws Exception {
    Session session = Session.builder().connection(Snowflake.connect()).create();
    NoAgentJob job = new NoAgentJob(session);
    MockMvc mvc = MockMvcBuilders.standaloneSetup(job).build();
    mvc.perform(MockMvcRequestBuilders.get("/owners/ada"));
    mvc.perform(MockMvcRequestBuilders.get("/owners/grace"));
    Nightly.run(job::find);
    HostsJob.migrate(job::find);
  }

  @GetMapping("/owners/{id}")
  public void find() {
    session.sql("select 1").collect();
    session.sql("select 2").collect();
  }
}
