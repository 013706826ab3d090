package dev.snowtag.tagging.caller;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What lies between the caller and the driver. It is given those frames, innermost first. */
final class WayToDriver {
  private static final List<String> PLAIN =
      Arrays.asList("execute", "executeQuery", "executeUpdate", "executeLargeUpdate");

  /** The outermost, as that is the one whose API the job uses. */
  @Nullable String library;

  /** Null for a plain execution, and where the driver acts on its own. */
  @Nullable String jdbcMethod;

  private @Nullable Frame driverFrame;
  private boolean hasLeftDriver;

  void visit(Frame frame, FrameClass type) {
    if (!hasLeftDriver && type.isDriver) {
      driverFrame = frame;
    } else if (!hasLeftDriver && type.origin != Origin.PLATFORM) {
      hasLeftDriver = true;
      String method = driverFrame == null ? null : driverFrame.methodName();
      jdbcMethod = PLAIN.contains(method) ? null : method;
    }
    library = type.library != null ? type.library : library;
  }
}
