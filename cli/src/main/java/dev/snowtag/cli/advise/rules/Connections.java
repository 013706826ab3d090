package dev.snowtag.cli.advise.rules;

import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Logins;
import dev.snowtag.cli.advise.rules.Sighting.Gain;
import dev.snowtag.cli.output.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Sessions that end after a quick statement or two, one after another, and not a pool's worth at
 * once.
 */
final class Connections {
  private static final int SESSIONS = 20;

  private Connections() {}

  static List<Sighting> find(List<Logins> all) {
    List<Logins> sorted =
        all.stream().sorted(Comparator.comparingLong(it -> it.cell().firstMs())).toList();
    List<Sighting> found = new ArrayList<>();
    for (List<Logins> ofRun : Groups.by(sorted, logins -> logins.cell().run())) {
      Collection<List<Logins>> sites = Groups.by(ofRun, logins -> logins.cell().spot());
      List<List<Logins>> busy = sites.stream().filter(site -> sessions(site) >= SESSIONS).toList();
      busy.forEach(site -> sighting(site, site, 1).ifPresent(found::add));
      // A helper that connects for many sites has few sessions at each: then all go with the
      // busiest.
      if (busy.isEmpty() && sessions(ofRun) >= SESSIONS) {
        List<Logins> busiest =
            sites.stream().max(Comparator.comparingLong(Connections::sessions)).orElseThrow();
        sighting(ofRun, busiest, sites.size()).ifPresent(found::add);
      }
    }
    return found;
  }

  private static Optional<Sighting> sighting(List<Logins> logins, List<Logins> blamed, int sites) {
    List<Cell> cells = logins.stream().map(Logins::cell).toList();
    Cell lead = Sighting.dearest(blamed.stream().map(Logins::cell).toList());
    long sessions = sessions(logins);
    long workMs = logins.stream().mapToLong(Logins::workMs).sum();
    long spanMs = Cell.endOf(cells) - Cell.startOf(cells);
    long pauseMs = medianPause(logins) - lead.run().tripMs();
    if (workMs / sessions >= 5000 || pauseMs >= 30_000 || sessions * spanMs < 5 * workMs) {
      return Optional.empty();
    }
    // The pause between sessions is the login, unless they overlap or the job was idle.
    boolean isLogin = pauseMs >= 1 && pauseMs <= 2000;
    double saved = (double) Math.max(0, Math.min(pauseMs * (sessions - 1), spanMs - workMs));
    return Optional.of(
        new Sighting(
            Kind.CONNECTION_PER_QUERY,
            "",
            lead,
            cells,
            isLogin ? Gain.ofWork(saved, saved) : Gain.UNKNOWN,
            "Logs in %s times %s for %s statements%s%s."
                .formatted(
                    Words.number(sessions),
                    Phrases.within(lead),
                    Words.number(logins.stream().mapToLong(Logins::statements).sum()),
                    sites > 1 && lead.run().isTagged() ? " from " + sites + " sites" : "",
                    isLogin ? ", at about " + Words.duration(pauseMs) + " a login" : ""),
            "Keep one Connection open, or borrow it from a pool such as HikariCP, in place of"
                + " DriverManager.getConnection() for each statement."));
  }

  private static long sessions(List<Logins> logins) {
    return logins.stream().mapToLong(Logins::sessions).sum();
  }

  private static long medianPause(List<Logins> logins) {
    List<Logins> paused = new ArrayList<>(logins);
    paused.removeIf(it -> it.pauseMs() == null);
    paused.sort(Comparator.comparingLong(it -> Objects.requireNonNull(it.pauseMs())));
    long left = sessions(paused) / 2;
    for (Logins next : paused) {
      left -= next.sessions();
      if (left < 0) {
        return Objects.requireNonNull(next.pauseMs());
      }
    }
    return 0;
  }
}
