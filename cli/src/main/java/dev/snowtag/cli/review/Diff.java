package dev.snowtag.cli.review;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.SqlFile;
import dev.snowtag.cli.git.Git;
import dev.snowtag.cli.outline.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The source and SQL files that differ from a base commit. Tests never run in production, so they
 * are left out.
 */
record Diff(Git git, String base, List<File> files) {
  /** A larger file is a dump of data. */
  private static final long MAX_BYTES = 16 << 20;

  /**
   * One file, with an empty text on the side that lacks it.
   *
   * @param path where it is now, or where it was if it is deleted
   */
  record File(String oldPath, String path, String before, String after) {}

  static Diff of(Git git, Checkout checkout, String base) {
    String folder = "./" + checkout.pathOf(checkout.folder());
    List<File> files = new ArrayList<>();
    for (Git.Changed changed : git.changesSince(base, folder)) {
      String path = changed.after() != null ? changed.after() : changed.before();
      if (path != null
          && matters(path)
          && checkout.root().resolve(path).toFile().length() <= MAX_BYTES) {
        String oldPath = Objects.requireNonNullElse(changed.before(), path);
        String before = changed.before() == null ? "" : git.text(base, oldPath).orElse("");
        files.add(new File(oldPath, path, before, checkout.text(path)));
      }
    }
    return new Diff(git, base, files);
  }

  static boolean matters(String path) {
    return (Outline.isSource(path) || SqlFile.holdsSql(path))
        && !("/" + path).contains("/src/test/");
  }
}
