package dev.snowtag.tagging.caller;

/** Whose code a class is. */
enum Origin {
  /** The JDK's or Snowtag's: never a caller. */
  PLATFORM,
  /** The driver's or a known library's: the caller only where no application frame is found. */
  LIBRARY,
  APPLICATION
}
