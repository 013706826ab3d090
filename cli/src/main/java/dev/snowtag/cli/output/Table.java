package dev.snowtag.cli.output;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aligned columns, with free lines between the rows. */
public final class Table {
  private static final String GAP = "  ";
  private static final int NARROWEST_FLEXIBLE = 40;

  private enum Fit {
    LEFT,
    RIGHT,
    FLEXIBLE,
    VERBATIM
  }

  private record Column(String heading, Fit fit) {}

  /** A row of cells, or else one line of text that starts under a column. */
  private record Line(Style style, List<String> cells, int underColumn) {}

  private final List<Column> columns = new ArrayList<>();
  private final List<Line> lines = new ArrayList<>();

  public Table text(String heading) {
    return add(heading, Fit.LEFT);
  }

  public Table figure(String heading) {
    return add(heading, Fit.RIGHT);
  }

  /** A last column that is cut to the width of the screen. */
  public Table rest(String heading) {
    return add(heading, Fit.FLEXIBLE);
  }

  /** A last column that keeps its spaces and its length, as a line of code does. */
  public Table verbatim(String heading) {
    return add(heading, Fit.VERBATIM);
  }

  private Table add(String heading, Fit fit) {
    columns.add(new Column(Words.oneLine(heading), fit));
    return this;
  }

  public void row(Style style, List<? extends @Nullable String> cells) {
    List<String> texts = new ArrayList<>();
    for (String cell : cells) {
      boolean verbatim = cell != null && columns.get(texts.size()).fit == Fit.VERBATIM;
      texts.add(verbatim ? cell : Words.oneLine(cell));
    }
    lines.add(new Line(style, texts, -1));
  }

  /** Text of any length, each line of which starts under the given column. */
  public void aside(Style style, int underColumn, String text) {
    for (String line : text.split("\\R", -1)) {
      lines.add(new Line(style, List.of(line), underColumn));
    }
  }

  public void print(Screen screen) {
    List<String> headings = columns.stream().map(Column::heading).toList();
    int[] widths = headings.stream().mapToInt(Table::width).toArray();
    for (Line line : lines) {
      for (int i = 0; line.underColumn < 0 && i < widths.length; i++) {
        widths[i] = Math.max(widths[i], width(line.cells.get(i)));
      }
    }
    screen.line(Style.STRONG, join(headings, widths, screen.width()));
    for (Line line : lines) {
      String text =
          line.underColumn < 0
              ? join(line.cells, widths, screen.width())
              : " ".repeat(start(line.underColumn, widths)) + line.cells.get(0);
      screen.line(line.style, text.stripTrailing());
    }
  }

  /** The rows of cells as a Markdown table. It is aligned too, for a chat that shows it as text. */
  public void printMarkdown(PrintWriter out) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(columns.stream().map(column -> MarkdownText.text(column.heading)).toList());
    for (Line line : lines) {
      if (line.underColumn < 0) {
        String mark = line.style == Style.STRONG ? "**" : "";
        rows.add(
            line.cells.stream()
                .map(cell -> cell.isEmpty() ? "" : mark + MarkdownText.text(cell) + mark)
                .toList());
      }
    }
    List<StringBuilder> text = Stream.generate(StringBuilder::new).limit(rows.size() + 1L).toList();
    for (int i = 0; i < columns.size(); i++) {
      int at = i;
      int width = rows.stream().mapToInt(row -> width(row.get(at))).max().orElse(0);
      if (width == 0) {
        continue;
      }
      boolean right = columns.get(i).fit == Fit.RIGHT;
      text.get(1).append("|-").append("-".repeat(width)).append(right ? ":" : "-");
      for (int row = 0; row < rows.size(); row++) {
        String cell = rows.get(row).get(i);
        String gap = " ".repeat(width - width(cell));
        text.get(row == 0 ? 0 : row + 1)
            .append("| ")
            .append(right ? gap + cell : cell + gap)
            .append(' ');
      }
    }
    text.forEach(row -> out.println(row + "|"));
  }

  private String join(List<String> cells, int[] widths, int screenWidth) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      if (widths[i] == 0) {
        continue;
      }
      String cell = cells.get(i);
      text.append(
          switch (columns.get(i).fit) {
            case LEFT -> cell + " ".repeat(widths[i] - width(cell));
            case VERBATIM -> cell;
            case RIGHT -> " ".repeat(widths[i] - width(cell)) + cell;
            case FLEXIBLE ->
                Words.cut(cell, Math.max(NARROWEST_FLEXIBLE, screenWidth - start(i, widths)));
          });
      text.append(GAP);
    }
    return text.toString().stripTrailing();
  }

  private static int start(int column, int[] widths) {
    int start = 0;
    for (int i = 0; i < column; i++) {
      start += widths[i] == 0 ? 0 : widths[i] + GAP.length();
    }
    return start;
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
