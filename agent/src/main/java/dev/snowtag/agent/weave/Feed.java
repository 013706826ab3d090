package dev.snowtag.agent.weave;

/** What a hooked method tells the agent of. */
public enum Feed {
  /** A request leaves the driver. The agent may replace the first argument, its SQL. */
  REQUEST,
  /** A DataFrame action runs, which has the method's name. */
  ACTION,
  /** The driver logs in, for the connection or handler whose field {@code sfSession} it fills. */
  LOGIN,
  /** {@code Driver.connect} opens a connection, for a URL and properties. */
  CONNECT,
  /**
   * The job calls a JDBC method of a driver whose insides are unknown. The agent may replace a
   * first argument that is a string.
   */
  JDBC_CALL,
  /** The job sets a parameter of a statement: its name and value. */
  PARAMETER,
  /** A thread dies of an exception, or the JVM exits, halts or runs its shutdown hooks. */
  JVM_END,
  /** A Kotlin continuation runs until it suspends. */
  COROUTINE_RESUME,
  /** A new Kotlin coroutine runs inside the one that launched it, until it suspends. */
  COROUTINE_START,
  /** The OpenTelemetry agent may open a span for a JDBC statement. */
  STATEMENT_SPAN,
  /** A host works on a step, which its object or its arguments can name. */
  HOST,
  /** Spring Boot starts the context that is the first argument. */
  SPRING_CONTEXT,
  /** A thread waits while another runs the JDBC statement that is the first argument. */
  DELEGATION
}
