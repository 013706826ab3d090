package dev.snowtag.emulator.internal.engine;

/** A part that the engine calls. One instance serves a whole account, on many threads. */
public sealed interface Extension permits AccountListener, CommandHandler, NameResolver {}
