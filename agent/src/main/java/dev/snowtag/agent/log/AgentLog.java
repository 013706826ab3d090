package dev.snowtag.agent.log;

import dev.snowtag.tagging.config.Diagnostics;

/** Loads the logger only when there is a line to write. */
public final class AgentLog extends Diagnostics {
  @Override
  protected void write(Level level, String line) {
    switch (level) {
      case WARN:
        StandardErrorLogger.INSTANCE.warn("{}", line);
        break;
      case QUERIES:
        StandardErrorLogger.INSTANCE.info("{}", line);
        break;
      case DEBUG:
        StandardErrorLogger.INSTANCE.debug("{}", line);
        break;
    }
  }
}
