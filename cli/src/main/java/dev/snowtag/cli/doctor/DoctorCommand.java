package dev.snowtag.cli.doctor;

import dev.snowtag.cli.command.AgentOption;
import dev.snowtag.cli.command.BaseCommand;
import dev.snowtag.cli.command.Moment;
import dev.snowtag.cli.command.Source;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Format;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.source.Sql;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import net.snowflake.client.api.driver.SnowflakeDriver;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description = "Check that Snowtag works on an account, with a role, before a rollout.",
    footer = {
      "  snowtag doctor --connection prod",
      "  snowtag doctor --connection prod --scratch sandbox.public --driver lib/snowflake-jdbc.jar"
    })
public final class DoctorCommand extends BaseCommand {
  private static final int LONGEST_TIMEOUT = 86_400;

  private static final Records<Check> RECORDS =
      new Records<Check>()
          .field("check", Check::name)
          .field("status", Check::status)
          .field("found", Check::found)
          .field("details", it -> it.details().isEmpty() ? null : String.join("\n", it.details()))
          .field("assumed", Check::assumed)
          .field("remedy", Check::remedy);

  @Option(
      names = {"-c", "--connection"},
      paramLabel = "NAME",
      order = 10,
      description = "A connection of connections.toml.")
  private @Nullable String connection;

  @Option(
      names = "--url",
      paramLabel = "JDBC_URL",
      order = 11,
      description =
          "A JDBC URL. With neither: the URL in SNOWTAG_URL, else the default connection.")
  private @Nullable String url;

  @Option(
      names = "--scratch",
      paramLabel = "SCHEMA",
      order = 20,
      description = "Allow temporary objects in this schema. Some checks need them.")
  private @Nullable String scratch;

  @Option(
      names = "--driver",
      paramLabel = "JAR",
      order = 21,
      description = "Try the agent on this snowflake-jdbc, or a class path that has it.")
  private @Nullable String driver;

  @Option(
      names = {"--from", "--csv"},
      paramLabel = "FILE",
      order = 22,
      description = "Also check that this export of query history can be read.")
  private @Nullable Path csv;

  @Mixin private final AgentOption agent = new AgentOption();

  @Option(
      names = "--since",
      paramLabel = "TIME",
      order = 31,
      description =
          "How far back to look for uses of the tag, such as 12h or 30d. Default: a week.")
  private @Nullable String since;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      order = 32,
      description = "After the login, give up on the checks that take longer. Default: 300.")
  private int timeout = 300;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      order = 40,
      description = "table (default), json or csv.")
  private Format format = Format.TABLE;

  @Override
  protected ExitCode run() {
    Source source = new Source(connection, url, null, null);
    Doctor.Settings settings = settings(source);
    List<Check> checks;
    try (Progress progress = Progress.on(err().out(), err().coloured())) {
      checks = Doctor.examine(settings, source::connect, progress);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.failed("The checks were interrupted.");
    }
    if (format == Format.TABLE) {
      DoctorText.print(checks, out());
    } else {
      RECORDS.print(checks, format, out().out());
    }
    boolean failed = checks.stream().anyMatch(check -> check.status() == Check.Status.FAILED);
    return failed ? ExitCode.CHECK_FAILED : ExitCode.OK;
  }

  private Doctor.Settings settings(Source source) {
    if (scratch != null && !Sql.isName(scratch, 2)) {
      throw Failure.badInput("--scratch needs a schema's name, such as sandbox.public.");
    } else if (timeout < 1 || timeout > LONGEST_TIMEOUT) {
      throw Failure.badInput("--timeout must be from 1 to " + LONGEST_TIMEOUT + " seconds.");
    } else if (csv != null && !Files.isReadable(csv)) {
      throw Failure.badInput("There is no readable file at " + csv + ".");
    }
    String driverPath = driverPath();
    return new Doctor.Settings(
        source.jdbcUrl(),
        agent.jar(),
        driverPath,
        scratch,
        csv,
        since == null ? null : Moment.parse("--since", since, ZoneOffset.UTC),
        Duration.ofSeconds(timeout));
  }

  private String driverPath() {
    if (driver == null) {
      return AgentOption.sourceOf(SnowflakeDriver.class).toString();
    }
    for (String entry : driver.split(File.pathSeparator, -1)) {
      if (!entry.endsWith("*") && !new File(entry).exists()) {
        throw Failure.badInput("There is no driver at " + entry + ".");
      }
    }
    return driver;
  }
}
