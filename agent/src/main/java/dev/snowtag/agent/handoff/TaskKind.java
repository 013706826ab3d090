package dev.snowtag.agent.handoff;

import org.jspecify.annotations.Nullable;

/**
 * The tasks of one class. Reading a stack costs more than most tasks do, so that stops for a kind
 * that has run very often and never led to a query, until one does. A lost count does no harm.
 */
final class TaskKind {
  private static final int QUIET_TASKS = 10_000;

  private static final ClassValue<TaskKind> KINDS =
      new ClassValue<TaskKind>() {
        @Override
        protected TaskKind computeValue(Class<?> type) {
          return new TaskKind();
        }
      };

  private int tasks;
  private volatile boolean leadsToQueries;

  /** The kind of task that last handed over one of this kind. */
  private volatile @Nullable TaskKind parent;

  static TaskKind of(Object code) {
    return KINDS.get(code.getClass());
  }

  /** Counts a task, and says whether its stack is worth reading. */
  boolean offeredBy(@Nullable TaskKind running) {
    if (running != null && running != parent) {
      parent = running;
    }
    if (leadsToQueries && running != null) {
      running.ledToQuery();
    }
    if (tasks < QUIET_TASKS) {
      tasks++;
    }
    return leadsToQueries || tasks < QUIET_TASKS;
  }

  void ledToQuery() {
    for (TaskKind kind = this; kind != null && !kind.leadsToQueries; kind = kind.parent) {
      kind.leadsToQueries = true;
    }
  }
}
