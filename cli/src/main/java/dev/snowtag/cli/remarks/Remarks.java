package dev.snowtag.cli.remarks;

import java.util.List;

/**
 * A command's whole answer.
 *
 * @param command such as {@code check}
 * @param verdict one sentence
 * @param findings the most important first
 */
public record Remarks(String command, String verdict, List<Remark> findings, List<String> notes) {}
