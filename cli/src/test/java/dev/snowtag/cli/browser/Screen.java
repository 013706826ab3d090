package dev.snowtag.cli.browser;

/** A window's size and colours. */
public enum Screen {
  DESKTOP_LIGHT(1280, 900, "light"),
  DESKTOP_DARK(1280, 900, "dark"),
  PHONE_LIGHT(390, 844, "light"),
  PHONE_DARK(390, 844, "dark");

  public final int width;
  public final int height;
  final String colours;

  Screen(int width, int height, String colours) {
    this.width = width;
    this.height = height;
    this.colours = colours;
  }
}
