package dev.snowtag.cli.output;

import java.io.PrintWriter;
import java.util.List;

/** Where readable text goes. Everything printed here is made {@link Words#harmless}. */
public record Screen(PrintWriter out, boolean coloured, int width) {
  public void line(Style style, String text) {
    String harmless = Words.harmless(text);
    out.println(coloured ? style.apply(harmless) : harmless);
  }

  public void blank() {
    out.println();
  }

  public void notes(List<String> notes) {
    notes.forEach(note -> line(Style.FAINT, note));
    out.flush();
  }
}
