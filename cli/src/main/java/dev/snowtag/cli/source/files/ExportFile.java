package dev.snowtag.cli.source.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.snowtag.cli.output.Failure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * One file of an export. Its name tells its format.
 *
 * @param name what messages call it
 * @param idPrefix with a line's number, an ID that no other file's row has
 */
record ExportFile(Path path, String name, String idPrefix) {
  /** Hidden files, the markers that Spark and Hadoop leave, notes, and our own reports. */
  private static final Pattern NO_EXPORT = Pattern.compile("(?i)(.*[/\\\\])?[._].*|.*\\.(html|md)");

  private static final int USUAL_COMPRESSION = 6;

  /** The file, or the files in and below the folder. */
  static List<ExportFile> at(Path place) {
    if (!Files.isReadable(place)) {
      throw Failure.badInput("There is no readable file at " + place + ".");
    }
    if (!Files.isDirectory(place)) {
      return List.of(new ExportFile(place, String.valueOf(place.getFileName()), "line-"));
    }
    try (Stream<Path> all = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
      List<ExportFile> files =
          all.filter(Files::isRegularFile)
              .map(path -> place.relativize(path).toString())
              .filter(ExportFile::isExport)
              .sorted()
              .map(name -> new ExportFile(place.resolve(name), name, name + "-line-"))
              .toList();
      if (files.isEmpty()) {
        throw Failure.badInput("The folder " + place + " has no export in it.");
      }
      return files;
    } catch (IOException | UncheckedIOException e) {
      throw Failure.failed("Could not list " + place, e);
    }
  }

  /** Whether a folder's file is read, by its path within the folder. */
  static boolean isExport(String name) {
    return !NO_EXPORT.matcher(name).matches();
  }

  /** The file is read more than once, which a pipe does not allow. */
  ExportFile rereadable(Supplier<Path> folder) {
    if (Files.isRegularFile(path)) {
      return this;
    }
    Path copy = folder.get().resolve("piped-" + path.getFileName());
    try (OutputStream out = Files.newOutputStream(copy)) {
      Files.copy(path, out);
    } catch (IOException e) {
      throw unreadable(e);
    }
    return storedAt(copy);
  }

  ExportFile storedAt(Path other) {
    return new ExportFile(other, name, idPrefix);
  }

  /** About how large its text is. */
  long unpackedBytes() {
    return path.toFile().length() * (isParquet() || isGzip() ? USUAL_COMPRESSION : 1);
  }

  boolean isParquet() {
    return hasEnding("parquet");
  }

  boolean isJson() {
    return hasEnding("(json|jsonl|ndjson)(\\.gz)?");
  }

  boolean isGzip() {
    return hasEnding("gz");
  }

  BufferedReader open() throws IOException {
    InputStream bytes = Files.newInputStream(path);
    BufferedReader text =
        new BufferedReader(
            new InputStreamReader(
                isGzip() ? new GZIPInputStream(bytes, 1 << 16) : bytes, UTF_8.newDecoder()));
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
    return text;
  }

  Header header() {
    if (hasEnding("(xlsx?|ods|numbers|zip)")) {
      throw Failure.badInput(
          name + " is a workbook or an archive. Save its rows as \"CSV UTF-8\", or unpack it.");
    }
    try (BufferedReader text = open()) {
      return Header.find(text, name);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  Failure unreadable(Exception e) {
    Throwable cause = e.getCause() == null ? e : e.getCause();
    if (cause instanceof CharacterCodingException) {
      return Failure.badInput(name + " is not UTF-8 text. Save it as \"CSV UTF-8\".");
    }
    if (isGzip() && cause instanceof IOException) {
      return Failure.badInput(name + " is not a whole gzip file: " + cause.getMessage());
    }
    return e instanceof CsvParseException
        ? Failure.badInput(
            name + " is not valid CSV. " + e.getMessage() + ": " + cause.getMessage())
        : Failure.failed("Could not read " + name, cause);
  }

  private boolean hasEnding(String pattern) {
    return String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT).matches(".*\\." + pattern);
  }
}
