package dev.snowtag.cli.source;

/** A column of a relation that is copied from an account. */
public record Column(String name, HistoryColumn.Kind kind) {}
