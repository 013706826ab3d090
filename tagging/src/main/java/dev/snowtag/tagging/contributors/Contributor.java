package dev.snowtag.tagging.contributors;

/** Adds keys to a query's tag, on the thread that sends it. One that throws is passed over. */
public interface Contributor {
  void contribute(Draft draft) throws ReflectiveOperationException;

  /** Completes "Failed while". */
  String activity();
}
