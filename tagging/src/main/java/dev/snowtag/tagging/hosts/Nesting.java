package dev.snowtag.tagging.hosts;

/** What a host's work is, when it starts inside another unit. */
enum Nesting {
  /** A test is always a unit of its own. */
  TEST,
  /**
   * A request, message or scheduled call comes from outside. It belongs only to another that this
   * thread is working on: not to a test, nor to whoever started the thread.
   */
  ENTRY,
  /** A part of a job belongs to any unit around it. */
  PART
}
