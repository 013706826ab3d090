package dev.snowtag.cli.source.files;

/** Whether 01/02/2027 has the day or the month first. */
public enum DateOrder {
  DMY,
  MDY
}
