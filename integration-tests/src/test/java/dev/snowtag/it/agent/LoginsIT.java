package dev.snowtag.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.jobs.LoginsJob;
import dev.snowtag.emulator.Emulator;
import dev.snowtag.emulator.QueryRequest;
import dev.snowtag.emulator.RequestLog;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginsIT {
  @Test
  void fiftyLoginsShareOneSlowLookUpAndTakeItsAnswerWhenItComes() throws Exception {
    try (Account account = new Account();
        RequestLog log = account.emulator().recordRequests();
        Emulator.Rule slow = account.emulator().onRequest(LoginsIT::delayLookUp)) {
      account.execute("alter user tester set query_tag = 'testers'");

      Jvm.Finished job = jvm(Built.NEWEST_DRIVER, account).run(LoginsJob.class, "pool").ok();

      assertThat(job.out().lines()).hasSize(LoginsJob.SESSIONS).containsOnly("first");
      assertThat(log.requests()).filteredOn(LoginsIT::isLookUp).hasSize(1);
      assertThat(log.requests()).filteredOn(it -> it.sql().contains("id(2)")).hasSize(1);
      assertThat(account.history())
          .filteredOn(query -> query.sql().equals("select 'later'"))
          .hasSize(LoginsJob.SESSIONS)
          .extracting(query -> query.get("prior"))
          .containsOnly("testers");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.12.17", "3.24.2", Built.NEWEST_DRIVER})
  void askingForTheDriversPropertiesIsNoLogin(String driver) throws Exception {
    try (Account account = new Account()) {
      assertThat(jvm(driver, account).run(LoginsJob.class, "tool").ok().agentLines()).isEmpty();
      assertThat(account.query("select 'connected'").method()).isEqualTo("value");
    }
  }

  static boolean isLookUp(QueryRequest request) {
    return request.sql().startsWith("SHOW PARAMETERS");
  }

  /** Past the time for which a login waits for another's look-up. */
  static void delayLookUp(QueryRequest request) {
    if (isLookUp(request)) {
      new CompletableFuture<>().completeOnTimeout(null, 6, TimeUnit.SECONDS).join();
    }
  }

  private static Jvm jvm(String driver, Account account) {
    return new Jvm(Jdk.current()).driver(driver).url(account.url()).agent("");
  }
}
