package dev.snowtag.cli.browser;

/** WebDriver's characters for keys that have none. */
public final class Keys {
  public static final String BACKSPACE = "\uE003";
  public static final String TAB = "\uE004";
  public static final String ENTER = "\uE006";
  public static final String SHIFT = "\uE008";
  public static final String CONTROL = "\uE009";
  public static final String SPACE = " ";
  public static final String PAGE_UP = "\uE00E";
  public static final String LEFT = "\uE012";
  public static final String RIGHT = "\uE014";
  public static final String DOWN = "\uE015";

  private Keys() {}
}
