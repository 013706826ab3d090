package dev.snowtag.cli.advise.bill;

/**
 * A time in which one cell of one run used a cluster, with no pause in which it could suspend.
 *
 * @param workMs how long its queries ran, which is less where they paused
 * @param rate in credits an hour
 */
public record Busy(long runId, long cellId, long fromMs, long toMs, long workMs, double rate) {}
