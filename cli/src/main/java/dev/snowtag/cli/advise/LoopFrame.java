package dev.snowtag.cli.advise;

import java.util.List;
import java.util.Optional;

/** Which frame of a path holds the loop. A path does not say, but the statement before it hints. */
final class LoopFrame {
  private LoopFrame() {}

  /**
   * The loop is in the method where its path parts from that of the statement before, which usually
   * read what it loops over. All of a job's steps part in its outermost method, so there the site's
   * caller is the better guess; if that is the outermost method too, the loop may well be the
   * site's.
   */
  static Optional<String> of(String site, String path, String pathBefore) {
    List<String> frames = frames(path);
    List<String> before = frames(pathBefore);
    int atSite = frames.size() - 1;
    while (atSite >= 0 && !("." + site).endsWith("." + frames.get(atSite))) {
      atSite--;
    }
    int fork = 0;
    while (fork < Math.min(atSite, before.size()) && frames.get(fork).equals(before.get(fork))) {
      fork++;
    }
    int loop = fork > 0 ? fork : atSite > 1 ? atSite - 1 : atSite;
    return atSite < 0 || frames.get(loop).equals("…")
        ? Optional.empty()
        : Optional.of(frames.get(loop).replaceFirst("^([^.A-Z][^.]*\\.)+(?=[A-Z])", ""));
  }

  private static List<String> frames(String path) {
    return List.of(path.replaceAll("(^| )\\.", "$1").split(" >>? ", -1));
  }
}
