import com.example.tasks.Sql;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.springframework.test.web.servlet.request.MockMvcRequestBuilders;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Has each framework run one test twice, with its set-up. */
public class Suites {
  public static void main(String[] args) {
    for (int round = 0; round < 2; round++) {
      new org.junit.runner.JUnitCore().run(Four.class);
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(DiscoverySelectors.selectClass(Five.class))
                  .build());
      org.testng.TestNG testNg = new org.testng.TestNG(false);
      testNg.setTestClasses(new Class<?>[] {Ng.class});
      testNg.run();
    }
  }

  public static class Four {
    @org.junit.Before
    public void fill() {
      Sql.select("junit 4");
    }

    @org.junit.Test
    public void finds() {
      Sql.select("junit 4");
    }
  }

  @RestController
  public static class Five {
    @org.junit.jupiter.api.AfterEach
    void clean() {
      Sql.select("junit 5");
    }

    @org.junit.jupiter.api.Test
    void finds() throws Exception {
      Sql.select("junit 5");
      MockMvcBuilders.standaloneSetup(this).build().perform(MockMvcRequestBuilders.get("/pets"));
    }

    @GetMapping("/pets")
    public String list() {
      Sql.select("request of a test");
      Sql.select("request of a test");
      return "listed";
    }
  }

  public static class Ng {
    @org.testng.annotations.BeforeMethod
    public void fill() {
      Sql.select("testng");
    }

    @org.testng.annotations.Test
    public void finds() {
      Sql.select("testng");
    }
  }
}
