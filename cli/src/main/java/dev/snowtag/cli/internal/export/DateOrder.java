package dev.snowtag.cli.internal.export;

/** Whether 01/02/2027 has the day or the month first. */
public enum DateOrder {
  DMY,
  MDY
}
