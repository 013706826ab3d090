package dev.snowtag.cli.remarks;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.output.Words;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SARIF 2.1.0, from which a code host puts each finding on its line. */
public final class Sarif {
  private static final int MAX_SQL = 1000;
  private static final Pattern SITE = Pattern.compile("([^$]+)[^.]*\\.[^.]+?(?::(\\d{1,9}))?");

  private Sarif() {}

  /**
   * Prints the log.
   *
   * @param wholeRun the file on which to put a finding that has no site, from the repository's root
   */
  public static void print(Remarks answer, Checkout checkout, String wholeRun, PrintWriter out) {
    ObjectNode log = JsonNodeFactory.instance.objectNode();
    log.put("$schema", "https://json.schemastore.org/sarif-2.1.0.json").put("version", "2.1.0");
    ObjectNode run = log.putArray("runs").addObject();
    ObjectNode driver = run.putObject("tool").putObject("driver");
    ArrayNode rules = driver.put("name", "snowtag " + answer.command()).putArray("rules");
    List<Remark.Rule> used = answer.findings().stream().map(Remark::rule).distinct().toList();
    for (Remark.Rule rule : used) {
      ObjectNode json = rules.addObject().put("id", rule.id());
      json.putObject("shortDescription").put("text", rule.title());
      json.putObject("fullDescription").put("text", rule.help());
      json.putObject("help").put("text", rule.help());
    }
    ArrayNode results = run.putArray("results");
    for (Remark finding : answer.findings()) {
      ObjectNode result =
          results
              .addObject()
              .put("ruleId", finding.rule().id())
              .put("level", finding.level().name().toLowerCase(Locale.ROOT));
      result.putObject("message").put("text", message(finding));
      Location location =
          finding
              .placeIn(checkout)
              .or(() -> Optional.ofNullable(finding.site()).flatMap(Sarif::usualPlace))
              .orElse(new Location(wholeRun, null));
      ObjectNode place = result.putArray("locations").addObject().putObject("physicalLocation");
      place.putObject("artifactLocation").put("uri", uri(location.path()));
      place.putObject("region").put("startLine", Math.max(1, lineOf(location)));
    }
    out.println(log.toPrettyString());
  }

  /** Braces would be placeholders, and brackets before a parenthesis a link. */
  private static String message(Remark finding) {
    String text =
        (finding.site() == null ? "" : finding.site() + ": ")
            + finding.message()
            + finding.shape(MAX_SQL).map(sql -> "\n" + sql).orElse("");
    return Words.harmless(text).replace("{", "{{").replace("}", "}}").replace("](", "] (");
  }

  /** For a class that the checkout lacks: every result must have a file. */
  private static Optional<Location> usualPlace(String site) {
    Matcher parts = SITE.matcher(site);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Integer line = parts.group(2) == null ? null : Integer.valueOf(parts.group(2));
    return Optional.of(new Location(parts.group(1).replace('.', '/') + ".java", line));
  }

  private static int lineOf(Location location) {
    Integer line = location.line();
    return line == null ? 1 : line;
  }

  private static String uri(String path) {
    return URLEncoder.encode(path, StandardCharsets.UTF_8).replace("+", "%20").replace("%2F", "/");
  }
}
