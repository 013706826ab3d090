package dev.snowtag.cli.show;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.cli.source.HistorySource;
import java.net.URLEncoder;

/** Links into Snowflake's web interface. Snowflake does not document their form. */
final class Snowsight {
  /** Snowflake's own guides use this where they cannot know the reader's account. */
  private static final String ANY_ACCOUNT = "_deeplink";

  private Snowsight() {}

  static String linkTo(String queryId, HistorySource source) {
    String account = source.remote().snowsightPath().orElse(ANY_ACCOUNT);
    return "https://app.snowflake.com/%s/#/compute/history/queries/%s/detail"
        .formatted(account, URLEncoder.encode(queryId, UTF_8));
  }
}
