import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the API that has a form for each number of arguments, from {@code *.template} files.
 *
 * <ul>
 *   <li>{@code #file PATH} begins a source file.
 *   <li>{@code #for 0..22} repeats the lines up to {@code #end}, for each number {@code ${n}}.
 *   <li>{@code ${each:A@, }} is its text n times, with 1, 2, ... for each {@code @} that ends a
 *       word. {@code ${list:A@}} puts commas between them.
 *   <li>{@code ${n=0:text}} and {@code ${n>1:text}} are the text, if that holds.
 *   <li>{@code #members FOLDER} stands for the members of the classes there, with their imports.
 * </ul>
 */
final class Generate {
  private static final Pattern LOOP =
      Pattern.compile("(?ms)^#for (\\d+)\\.\\.(\\d+)\n(.*?)^#end\n");
  private static final Pattern FIELD =
      Pattern.compile("\\$\\{(n|each|list|n[=>]\\d+)(?::([^{}]*))?}");
  private static final Pattern FILE = Pattern.compile("(?ms)^#file (\\S+)\n(.*?)(?=^#file |\\z)");
  private static final Pattern MEMBERS = Pattern.compile("(?m)^#members (\\S+)\n");
  private static final Pattern CLASS_BODY = Pattern.compile("(?ms)^[\\w ]*class \\w+ \\{\n(.*)^}");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*\n");

  private Generate() {}

  /** Takes the folder of the templates, and the one to fill. */
  public static void main(String[] args) throws IOException {
    Path templates = Path.of(args[0]);
    Path output = Files.createDirectories(Path.of(args[1]));
    Map<Path, String> sources = new LinkedHashMap<>();
    for (Path template : filesIn(templates, ".template")) {
      String text =
          LOOP.matcher(read(template)).replaceAll(loop -> Matcher.quoteReplacement(repeat(loop)));
      for (MatchResult file : FILE.matcher(text).results().toList()) {
        String notice = "// Generated from " + template.getFileName() + ".\n";
        sources.put(output.resolve(file.group(1)), notice + withMembers(file.group(2), templates));
      }
    }
    for (Path old : filesIn(output, ".java")) {
      if (!sources.containsKey(old)) {
        Files.delete(old);
      }
    }
    for (Map.Entry<Path, String> source : sources.entrySet()) {
      // A file that is left alone is not compiled again.
      if (Files.notExists(source.getKey()) || !read(source.getKey()).equals(source.getValue())) {
        Files.createDirectories(source.getKey().getParent());
        Files.writeString(source.getKey(), source.getValue());
      }
    }
  }

  private static String repeat(MatchResult loop) {
    return IntStream.rangeClosed(Integer.parseInt(loop.group(1)), Integer.parseInt(loop.group(2)))
        .mapToObj(n -> fill(loop.group(3), n))
        .collect(Collectors.joining());
  }

  /** The innermost fields go first. */
  private static String fill(String text, int n) {
    String filled =
        FIELD
            .matcher(text)
            .replaceAll(
                field -> Matcher.quoteReplacement(value(field.group(1), field.group(2), n)));
    return filled.equals(text) ? text : fill(filled, n);
  }

  private static String value(String field, String text, int n) {
    if (field.equals("n")) {
      return Integer.toString(n);
    } else if (field.startsWith("n")) {
      int other = Integer.parseInt(field.substring(2));
      return (field.charAt(1) == '=' ? n == other : n > other) ? text : "";
    }
    return IntStream.rangeClosed(1, n)
        .mapToObj(i -> text.replaceAll("(?<=\\w)@", Integer.toString(i)))
        .collect(Collectors.joining(field.equals("list") ? ", " : ""));
  }

  private static String withMembers(String source, Path templates) throws IOException {
    Matcher directive = MEMBERS.matcher(source);
    if (!directive.find()) {
      return source;
    }
    StringBuilder members = new StringBuilder();
    List<String> imports =
        new ArrayList<>(IMPORT.matcher(source).results().map(MatchResult::group).toList());
    for (Path part : filesIn(templates.resolve(directive.group(1)), ".java")) {
      String text = read(part);
      IMPORT.matcher(text).results().forEach(line -> imports.add(line.group()));
      members
          .append('\n')
          .append(CLASS_BODY.matcher(text).results().findFirst().orElseThrow().group(1));
    }
    String merged =
        IMPORT
            .matcher(directive.replaceFirst(Matcher.quoteReplacement(members.toString())))
            .replaceAll("");
    return merged.replaceFirst(
        "\n\n+",
        "\n\n" + imports.stream().sorted().distinct().collect(Collectors.joining()) + "\n");
  }

  private static List<Path> filesIn(Path folder, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> file.toString().endsWith(ending))
          .sorted(Comparator.naturalOrder())
          .toList();
    }
  }

  /** Git may have given the file Windows' line ends. */
  private static String read(Path file) throws IOException {
    return Files.readString(file).replace("\r\n", "\n");
  }
}
