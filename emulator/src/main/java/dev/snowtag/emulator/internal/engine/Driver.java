package dev.snowtag.emulator.internal.engine;

/**
 * What a driver says of itself as it logs in.
 *
 * @param environment a JSON object
 */
public record Driver(String name, String version, String environment) {}
