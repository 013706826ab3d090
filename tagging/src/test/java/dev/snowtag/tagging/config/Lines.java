package dev.snowtag.tagging.config;

import java.util.ArrayList;
import java.util.List;

/** Keeps the lines that would be logged. */
public final class Lines extends Diagnostics {
  public final List<String> written = new ArrayList<>();

  @Override
  protected void write(Level level, String line) {
    written.add(line);
  }
}
