package dev.snowtag.cli.source.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.cli.source.HistorySource;
import java.net.URLEncoder;
import java.util.Locale;

/** Links into Snowflake's web interface. Snowflake does not document their form. */
public final class Snowsight {
  /** Snowflake's own guides use this where they cannot know the reader's account. */
  private static final String ANY_ACCOUNT = "_deeplink";

  private Snowsight() {}

  public static String linkTo(String queryId, HistorySource source) {
    String account = AccountSource.behind(source).map(Snowsight::pathOf).orElse(ANY_ACCOUNT);
    return "https://app.snowflake.com/%s/#/compute/history/queries/%s/detail"
        .formatted(account, URLEncoder.encode(queryId, UTF_8));
  }

  private static String pathOf(AccountSource account) {
    return account
        .database()
        .one(
            "SELECT CURRENT_ORGANIZATION_NAME() || '/' || CURRENT_ACCOUNT_NAME() AS place",
            row -> row.text("place").toLowerCase(Locale.ROOT));
  }
}
