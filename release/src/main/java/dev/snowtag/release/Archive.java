package dev.snowtag.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** The archive for all platforms. */
record Archive(Path file) {
  private static final String CLI = "/lib/snowtag.jar";
  private static final String ENGINE = "libduckdb";

  /** The target of an inline link, of a link's definition, or of an HTML attribute. */
  private static final Pattern LINK =
      Pattern.compile("(?m)(?:]\\(|^\\[[^]]+]: +|(?:href|src)=\")(?![a-z]+:|#)([^)\\s\"#]+)");

  private static final Pattern CODE = Pattern.compile("(?s)```.*?```|`[^`\\n]*`");

  /** Each link of its pages that leads to no file of the archive. */
  List<String> brokenLinks() throws IOException {
    List<String> broken = new ArrayList<>();
    try (ZipFile zip = open(file)) {
      for (ZipArchiveEntry page : entries(zip)) {
        if (!page.getName().endsWith(".md")) {
          continue;
        }
        String text = new String(zip.getInputStream(page).readAllBytes(), UTF_8);
        for (Matcher link = LINK.matcher(CODE.matcher(text).replaceAll("")); link.find(); ) {
          String target = URI.create(page.getName()).resolve(link.group(1)).getPath();
          if (zip.getEntry(target) == null && zip.getEntry(target + "/") == null) {
            broken.add(page.getName() + " links to " + link.group(1));
          }
        }
      }
    }
    return broken;
  }

  /**
   * Writes the archive for one platform.
   *
   * @param cli the jar that this archive has in {@code lib}
   */
  void writeFor(Platform platform, Path cli, Path target) throws IOException {
    Path smaller = target.resolveSibling(target.getFileName() + ".jar");
    try (ZipFile in = open(file);
        ZipArchiveOutputStream out = new ZipArchiveOutputStream(target)) {
      writeCli(platform, cli, smaller);
      for (ZipArchiveEntry entry : entries(in)) {
        if (entry.getName().endsWith(CLI)) {
          ZipArchiveEntry replacement = new ZipArchiveEntry(entry.getName());
          replacement.setTime(entry.getTime());
          replacement.setUnixMode(entry.getUnixMode());
          out.putArchiveEntry(replacement);
          out.write(smaller);
          out.closeArchiveEntry();
        } else {
          out.addRawArchiveEntry(entry, in.getRawInputStream(entry));
        }
      }
    } finally {
      Files.deleteIfExists(smaller);
    }
  }

  private static void writeCli(Platform platform, Path cli, Path target) throws IOException {
    try (ZipFile in = open(cli);
        ZipArchiveOutputStream out = new ZipArchiveOutputStream(target)) {
      List<ZipArchiveEntry> kept =
          entries(in).stream().filter(entry -> platform.needs(entry.getName())).toList();
      if (kept.stream().filter(entry -> entry.getName().startsWith(ENGINE)).count() != 1) {
        throw new IOException(cli + " has no one library of DuckDB for " + platform.label());
      }
      for (ZipArchiveEntry entry : kept) {
        out.addRawArchiveEntry(entry, in.getRawInputStream(entry));
      }
    }
  }

  private static ZipFile open(Path zip) throws IOException {
    return ZipFile.builder().setPath(zip).get();
  }

  private static List<ZipArchiveEntry> entries(ZipFile zip) {
    return Collections.list(zip.getEntriesInPhysicalOrder());
  }
}
