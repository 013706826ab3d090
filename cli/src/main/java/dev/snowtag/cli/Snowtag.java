package dev.snowtag.cli;

import dev.snowtag.cli.advise.AdviseCommand;
import dev.snowtag.cli.annotate.AnnotateCommand;
import dev.snowtag.cli.attach.AttachCommand;
import dev.snowtag.cli.cancel.CancelCommand;
import dev.snowtag.cli.check.CheckCommand;
import dev.snowtag.cli.command.Source;
import dev.snowtag.cli.command.Version;
import dev.snowtag.cli.cost.CostCommand;
import dev.snowtag.cli.coverage.CoverageCommand;
import dev.snowtag.cli.diff.DiffCommand;
import dev.snowtag.cli.doctor.DoctorCommand;
import dev.snowtag.cli.emulator.EmulatorCommand;
import dev.snowtag.cli.export.ExportCommand;
import dev.snowtag.cli.limits.LimitsCommand;
import dev.snowtag.cli.now.NowCommand;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Secrets;
import dev.snowtag.cli.output.StandardOutput;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.queries.QueriesCommand;
import dev.snowtag.cli.report.ReportCommand;
import dev.snowtag.cli.review.ReviewCommand;
import dev.snowtag.cli.runs.RunsCommand;
import dev.snowtag.cli.show.ShowCommand;
import dev.snowtag.cli.source.local.LocalDatabase;
import dev.snowtag.cli.steps.StepsCommand;
import dev.snowtag.cli.trace.TraceCommand;
import dev.snowtag.cli.view.ViewCommand;
import dev.snowtag.cli.warmup.WarmUpCommand;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.logging.LogManager;
import picocli.AutoComplete.GenerateCompletion;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code snowtag} command. */
@Command(
    name = "snowtag",
    description = "Reads Snowtag's query tags back from Snowflake's query history.",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    descriptionHeading = "%n",
    parameterListHeading = "%n",
    optionListHeading = "%nOptions:%n",
    commandListHeading = "%nCommands:%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  snowtag runs --connection prod --failed",
      "  snowtag show latest --connection prod",
      "  snowtag cost --by team --from history.csv",
      "  source <(snowtag completion)"
    })
public final class Snowtag {
  /** In the order of the help. Each command's name is its class's, without "Command". */
  private static final List<Class<?>> COMMANDS =
      List.of(
          RunsCommand.class,
          ShowCommand.class,
          StepsCommand.class,
          TraceCommand.class,
          QueriesCommand.class,
          NowCommand.class,
          CancelCommand.class,
          LimitsCommand.class,
          DiffCommand.class,
          CheckCommand.class,
          ReviewCommand.class,
          AnnotateCommand.class,
          AdviseCommand.class,
          CostCommand.class,
          CoverageCommand.class,
          ReportCommand.class,
          ExportCommand.class,
          ViewCommand.class,
          DoctorCommand.class,
          AttachCommand.class,
          EmulatorCommand.class,
          WarmUpCommand.class);

  private Snowtag() {}

  public static void main(String[] args) {
    for (String argument : args) {
      if (argument.startsWith("--from")
          || argument.startsWith("--csv")
          || argument.startsWith("--journal")) {
        LocalDatabase.startEarly();
        break;
      }
    }
    // The driver logs through java.util.logging, unless the user has configured that.
    if (System.getProperty("java.util.logging.config.file") == null) {
      LogManager.getLogManager().reset();
    }
    System.exit(
        run(new StandardOutput(), new PrintWriter(System.err, true, StandardCharsets.UTF_8), args));
  }

  /** Runs one command, and returns its exit code. */
  static int run(PrintWriter out, PrintWriter err, String... args) {
    List<String> mayHoldSecrets = new ArrayList<>(List.of(args));
    mayHoldSecrets.add(System.getenv().getOrDefault(Source.URL_VARIABLE, ""));
    Secrets secrets = new Secrets(mayHoldSecrets);

    CommandLine cli =
        commands(args)
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((e, arguments) -> explain(e, secrets, err))
            .setExecutionExceptionHandler((e, command, parsed) -> explain(e, secrets, err));
    cli.getCommandSpec()
        .usageMessage()
        .exitCodeListHeading("%nExit codes:%n")
        .exitCodeList(exitCodes());
    try {
      int exitCode = cli.execute(args.length == 0 ? new String[] {"--help"} : args);
      // A PrintWriter throws nothing, and a script must not take half an answer for the whole.
      return out.checkError() && !(out instanceof StandardOutput pipe && pipe.readerHasLeft())
          ? explain(
              Failure.failed("Could not write the whole answer to standard output."), secrets, err)
          : exitCode;
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Picocli takes long to read a command's options, so it gets only the one that is to run. */
  private static CommandLine commands(String... args) {
    CommandLine cli = new CommandLine(new Snowtag());
    for (Class<?> command : COMMANDS) {
      if (args.length > 0
          && command.getSimpleName().toLowerCase(Locale.ROOT).equals(args[0] + "command")) {
        return cli.addSubcommand(command);
      }
    }
    COMMANDS.forEach(cli::addSubcommand);
    CommandLine completion = new CommandLine(new GenerateCompletion());
    completion
        .getCommandSpec()
        .usageMessage()
        .description("Print a completion script for bash or zsh.")
        .footerHeading("%nExamples:%n")
        .footer("  source <(snowtag completion)");
    return cli.addSubcommand("completion", completion);
  }

  private static int explain(Exception e, Secrets secrets, PrintWriter err) {
    StringWriter text = new StringWriter();
    PrintWriter message = new PrintWriter(text);
    ExitCode exitCode = ExitCode.FAILED;
    if (e instanceof ParameterException mistake) {
      message.println(mistake.getMessage());
      UnmatchedArgumentException.printSuggestions(mistake, message);
      message.println(
          "See: " + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help");
      exitCode = ExitCode.BAD_INPUT;
    } else if (e instanceof Failure failure) {
      message.println(failure.getMessage());
      exitCode = failure.exitCode();
    } else {
      message.println("This is a bug in Snowtag.");
      e.printStackTrace(message);
    }
    err.print("snowtag: " + Words.harmless(secrets.hide(text.toString())));
    return exitCode.number();
  }

  private static Map<String, String> exitCodes() {
    Map<String, String> meanings = new LinkedHashMap<>();
    for (ExitCode code : ExitCode.values()) {
      meanings.put(String.format(Locale.ROOT, "%2d", code.number()), code.meaning());
    }
    return meanings;
  }
}
