package dev.snowtag.tagging.caller;

import org.jspecify.annotations.Nullable;

/** Leads from one compiled class back to its source. It must hold no class. */
interface SourceNames {
  /** Null for a method that no source shows, such as a compiler's accessor. */
  @Nullable SourceMethod method(String binaryName);

  default int line(Frame frame) {
    return frame.line();
  }
}
