package dev.snowtag.cli.check;

import dev.snowtag.cli.output.Failure;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The file that people commit: a step in brackets, a method on a line of its own, and the method's
 * entries indented below it. Format 1 has no steps.
 *
 * @param heading the comments at its top, up to the first empty line
 * @param closing the comments after its last entry
 */
record Baseline(int format, List<String> heading, List<Entry> entries, List<String> closing) {
  private static final int FORMAT = 2;
  private static final Pattern FIRST_LINE = Pattern.compile("# snowtag baseline (\\d{1,9})\\b.*");
  private static final Pattern ENTRY =
      Pattern.compile(
          "\\s+(?<allowed>any|\\d{1,18})\\s+(?<failing>failing\\s+)?(?<sql>\\S.*?)"
              + "(?:\\s+-- saw (?<seen>\\d{1,18}))?",
          Pattern.CASE_INSENSITIVE);

  private static final List<String> FIRST_HEADING =
      List.of(
          "# How many queries of each shape a method may send in one run. To widen an entry,",
          "# raise its first number, write \"any\" for it, or put ... for a part of its SQL.");

  static final Baseline EMPTY =
      new Baseline(
          FORMAT,
          List.of(
              "# snowtag baseline " + FORMAT,
              "# How many queries of each shape a method may send in one request, test or run. To widen an",
              "# entry, raise its first number, write \"any\" for it, or put ... for a part of its SQL."),
          List.of(),
          List.of());

  boolean isFormatOne() {
    return format < FORMAT;
  }

  /** In the newest format, with the comments that people wrote. */
  Baseline withEntries(List<Entry> others) {
    List<String> top = new ArrayList<>(isFormatOne() ? EMPTY.heading : heading);
    if (isFormatOne()) {
      heading.stream().skip(1).filter(line -> !FIRST_HEADING.contains(line)).forEach(top::add);
    }
    return new Baseline(FORMAT, top, others, closing);
  }

  static Baseline read(Path file) {
    try {
      return parse(Files.readString(file), file);
    } catch (IOException e) {
      throw Failure.badInput("Cannot read " + file + " as UTF-8 text: " + e);
    }
  }

  static Baseline parse(String text, Path file) {
    List<String> lines = text.replace("\uFEFF", "").lines().map(String::stripTrailing).toList();
    if (text.isBlank()) {
      return EMPTY;
    }
    int format = formatOf(lines.get(0), file);
    List<String> heading = lines.stream().takeWhile(line -> line.startsWith("#")).toList();
    Set<Entry> entries = new TreeSet<>(Entry.ORDER);
    List<String> comments = new ArrayList<>();
    String step = Entry.NO_STEP;
    String method = null;
    for (int i = heading.size(); i < lines.size(); i++) {
      String line = lines.get(i);
      Matcher entry = ENTRY.matcher(line);
      String where = file + ", line " + (i + 1);
      if (line.strip().startsWith("#")) {
        comments.add(line.strip());
      } else if (line.startsWith("<<<<<<<")) {
        throw Failure.badInput(where + ": a merge conflict is not resolved.");
      } else if (method != null && entry.matches()) {
        if (!entries.add(entry(step, method, entry, comments))) {
          throw Failure.badInput(where + ": this method has that SQL twice. Keep one.");
        }
        comments = new ArrayList<>();
      } else if (format > 1 && line.startsWith("[") && line.endsWith("]")) {
        step = line.substring(1, line.length() - 1).strip();
        method = null;
      } else if (line.matches("[^\\s\\d].*")) {
        method = Sent.methodOf(line);
      } else if (!line.isEmpty()) {
        throw Failure.badInput(
            where + ": expected a method, or indented below one a number or \"any\", and SQL.");
      }
    }
    return new Baseline(format, heading, List.copyOf(entries), comments);
  }

  private static int formatOf(String firstLine, Path file) {
    Matcher first = FIRST_LINE.matcher(firstLine);
    if (!first.matches()) {
      throw Failure.badInput(
          file + " is no baseline: its first line is not \"" + EMPTY.heading.get(0) + "\".");
    } else if (Integer.parseInt(first.group(1)) > FORMAT) {
      throw Failure.badInput(
          file + " has format " + first.group(1) + ", which needs a newer release of snowtag.");
    }
    return Integer.parseInt(first.group(1));
  }

  private static Entry entry(String step, String method, Matcher line, List<String> comments) {
    String allowed = line.group("allowed");
    String seen = line.group("seen");
    return new Entry(
        step,
        method,
        line.group("sql"),
        line.group("failing") != null,
        allowed.equalsIgnoreCase("any") ? Entry.ANY : Long.parseLong(allowed),
        seen == null ? null : Long.valueOf(seen),
        comments);
  }

  /** With the same line ends on every system, so that a commit shows only what changed. */
  void writeTo(Writer out) throws IOException {
    out.write(String.join("\n", heading) + "\n");
    String step = Entry.NO_STEP;
    String method = null;
    for (Entry entry : entries.stream().sorted(Entry.ORDER).toList()) {
      if (!entry.step().equals(step)) {
        step = entry.step();
        method = null;
        out.write("\n[" + step + "]\n");
      }
      if (!entry.method().equals(method)) {
        boolean followsStep = method == null && !step.equals(Entry.NO_STEP);
        method = entry.method();
        out.write((followsStep ? "" : "\n") + method + "\n");
      }
      for (String comment : entry.comments()) {
        out.write("  " + comment + "\n");
      }
      out.write(
          String.format(
              Locale.ROOT,
              "  %4s  %s%s%s\n",
              entry.allowed() == Entry.ANY ? "any" : entry.allowed(),
              entry.failing() ? "failing " : "",
              entry.sql(),
              entry.seen() == null ? "" : "  -- saw " + entry.seen()));
    }
    if (!closing.isEmpty()) {
      out.write("\n" + String.join("\n", closing) + "\n");
    }
  }
}
