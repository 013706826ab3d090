package dev.snowtag.cli.source;

import java.util.List;

/**
 * What an answer rests on.
 *
 * @param period with a file's first and last query in place of open ends
 * @param origin where the rows come from, as the end of a sentence
 * @param gaps what the answer may lack, a sentence each
 */
public record Provenance(Period period, String origin, List<String> gaps) {}
