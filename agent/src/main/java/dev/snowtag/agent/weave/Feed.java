package dev.snowtag.agent.weave;

/** What a hooked method tells the agent of. */
public enum Feed {
  /** A request leaves the driver. The agent may replace the first argument, its SQL. */
  REQUEST,
  /** A DataFrame action runs, which has the method's name. */
  ACTION
}
