package dev.snowtag.emulator.internal.listing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Reads the tables of facts that lie beside a class. */
public final class Resources {
  private Resources() {}

  public static Properties properties(Class<?> beside, String name) {
    try (InputStream in = beside.getResourceAsStream(name + ".properties")) {
      Properties properties = new Properties();
      properties.load(in);
      return properties;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
