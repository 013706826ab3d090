package dev.snowtag.cli.internal.findings;

import java.util.List;

/**
 * A command's whole answer.
 *
 * @param command such as {@code check}
 * @param verdict one sentence
 * @param findings the most important first
 */
public record Findings(
    String command, String verdict, List<Finding> findings, List<String> notes) {}
