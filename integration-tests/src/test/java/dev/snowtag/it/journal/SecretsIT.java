package dev.snowtag.it.journal;

import static dev.snowtag.it.journal.JournalText.textOf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.RemoteJob;
import dev.snowtag.it.harness.RemoteJob.Link;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A secret in a random statement reaches no journal and no report. */
@Timeout(300)
class SecretsIT {
  private static final int STATEMENTS = Integer.getInteger("test.statements", 400);

  /** Each part of each secret has it, so that a leak of any part is found. */
  private static final String MARK = "qzx";

  /** {@code %q} takes a string, and {@code %p} a property's value in any quotes or none. */
  private static final List<String> FORMS =
      """
      select %q
      select %q::int
      select to_date(%q), 1 / 0
      insert into t values (%q), (%q)
      update t set name = %q where name in (%q, %q) and url = old_url
      select * from nowhere where name like %q
      select 1 /* %s */ -- %s
      select 1; select %q
      call nothing(%q)
      set v = %q
      selec %q
      select 'O'%s' from t
      select 'never closed %s
      execute immediate $$ select '%s' $$
      execute immediate 'alter user u set password = ''%s'''
      begin let a := %q; return a::int; end
      create or replace function f() returns text language javascript as $$ return "%s"; $$
      create or replace procedure p() returns text language python handler = 'run' as 'key = "%s"'
      create user u password = %p
      alter user u set password=%p must_change_password = true
      create or replace secret s type = generic_string secret_string = %p
      create api integration i api_provider = aws_api_gateway api_key=%p enabled = true
      create security integration i type = api_authentication oauth_client_secret = %p
      create or replace stage s url = %q credentials = (aws_key_id=%p aws_secret_key=%p)
      create or replace stage s credentials=(azure_sas_token=%p) encryption=(master_key=%p)
      copy into t from "s3://bucket/file?sig=%s" credentials = (aws_token = %p)
      copy into t from s3://bucket/file?sig=%s
      put file:///data/%s @nowhere/%s
      list @nowhere/%s
      """
          .lines()
          .toList();

  private final Random random = new Random(24);

  @TempDir private Path folder;

  @Test
  void noPartOfItIsStored() throws Exception {
    Path journal = folder.resolve("journal");
    Jvm jvm = new Jvm(Jdk.current()).driver(Built.NEWEST_DRIVER).agent("journal=" + journal);
    try (Account account = new Account();
        RemoteJob job = new RemoteJob(jvm, account)) {
      Link link = job.connect();
      link.setParameter("MULTI_STATEMENT_COUNT", 0);
      link.execute("create table t (name text, url text, old_url text)");
      int failed = 0;
      for (int i = 0; i < STATEMENTS; i++) {
        try {
          link.execute(statement());
        } catch (SQLException quotesTheSecret) {
          failed++;
        }
      }
      link.executePrepared("select ?::text as the_last", secret());
      while (!textOf(journal).contains("the_last\",\"hash\"")) {
        Thread.sleep(20);
      }

      assertThat(failed).isBetween(STATEMENTS / 10, STATEMENTS * 9 / 10);
      assertThat(textOf(journal)).contains("url = old_url");
      assertThat(leaksIn(textOf(journal))).isEmpty();
      assertThat(leaksIn(report("--journal=" + journal))).isEmpty();
      assertThat(leaksIn(report("--url=" + account.url()))).isEmpty();
      assertThat(leaksIn(report("--url=" + account.url(), "--with-sql"))).isNotEmpty();
    }
  }

  private String statement() {
    String form = FORMS.get(random.nextInt(FORMS.size()));
    return Pattern.compile("%[qps]")
        .matcher(random.nextInt(4) == 0 ? form.replace(" = ", "\n=\t") : form)
        .replaceAll(place -> Matcher.quoteReplacement(value(place.group())));
  }

  private String value(String place) {
    String secret = secret();
    return switch (place) {
      case "%q" -> pick("'%s'", "$$%s$$", "'%s''s %1$s'", "'%s\\' %1$s'").formatted(secret);
      case "%p" -> pick("%s", "%s", "\"%s\"", "'%s'", "$$%s$$").formatted(secret);
      default -> secret;
    };
  }

  /** Words with the signs of Base64, and of passwords, between them. */
  private String secret() {
    StringBuilder secret = new StringBuilder(pick("", "7", "Ab")).append(MARK);
    for (int part = random.nextInt(4); part > 0; part--) {
      secret.append(pick("/", "+", ".", "-", "_", "=", "!", "#", "&", ":", "@", "%", "~"));
      secret.append(pick("", "26", "K")).append(MARK);
    }
    return secret + pick("", "9", "=", "==");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static List<String> leaksIn(String text) {
    return Pattern.compile("(?i)" + MARK)
        .matcher(text)
        .results()
        .map(leak -> text.substring(Math.max(0, leak.start() - 60), leak.end()))
        .toList();
  }

  /** The page with its blocks of data unpacked. */
  private String report(String... options) throws Exception {
    Path page = folder.resolve("report.html");
    List<String> arguments = new ArrayList<>(List.of("report", "--file=" + page));
    arguments.addAll(List.of(options));
    Jvm.cli().run(arguments.toArray(String[]::new)).ok();
    Matcher block = Pattern.compile("id=\"data:[^>]*>([^<]*)").matcher(Files.readString(page));
    StringBuilder text = new StringBuilder();
    while (block.find()) {
      byte[] packed = Base64.getDecoder().decode(block.group(1));
      try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
        String data = new String(in.readAllBytes(), ISO_8859_1);
        block.appendReplacement(text, Matcher.quoteReplacement(data));
      }
    }
    // The hashes by which the page allows its own script are random text.
    return block.appendTail(text).toString().replaceAll("sha256-\\S+", "");
  }
}
