package dev.snowtag.cli.source.files;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.HistoryColumn;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Rewrites a CSV file that DuckDB cannot take as it stands, however it was saved, as one that it
 * can. A value that is damaged or could mean two things is refused with its line.
 */
final class Tidier {
  private static final int PROGRESS_STEP = 10_000;

  /**
   * @param sheets one for each header, since files of several views may have been joined
   */
  record Result(List<Sheet> sheets, boolean roundedSessions) {}

  private final ExportFile file;
  private final Header firstHeader;
  private final ExportOptions options;
  private final Path folder;
  private final Progress progress;

  Tidier(ExportFile file, Header header, ExportOptions options, Path folder, Progress progress) {
    this.file = file;
    this.firstHeader = header;
    this.options = options;
    this.folder = folder;
    this.progress = progress;
  }

  Result tidy() {
    Timestamps timestamps = new Timestamps(options.zone(), options.dateOrder());
    Numbers numbers = new Numbers(firstHeader.separator(), null);
    Result result = rewrite(new TidyRows(timestamps, numbers));
    if (timestamps.ambiguousDate() != null) {
      throw Failure.badInput(
          file.name()
              + " has dates such as "
              + timestamps.ambiguousDate()
              + ", which could have the day or the month first."
              + " Say which with --date-order dmy or mdy.");
    }
    DateOrder order = timestamps.correction();
    if (order == null && !numbers.hasGuessed()) {
      return result;
    }
    // A later row may have settled what an earlier one left open.
    return rewrite(
        new TidyRows(
            new Timestamps(options.zone(), order == null ? options.dateOrder() : order),
            numbers.settled()));
  }

  private Result rewrite(TidyRows tidy) {
    List<Part> parts = new ArrayList<>();
    try (BufferedReader text = file.open();
        CsvReader<CsvRecord> records =
            CsvReader.builder()
                .fieldSeparator(firstHeader.separator())
                .trimWhitespacesAroundQuotes(
                    firstHeader.padded() && firstHeader.separator() != '\t')
                .allowExtraFields(true)
                .allowMissingFields(true)
                .ofCsvRecord(text)) {
      records.skipLines(firstHeader.line());
      Part part = new Part(firstHeader);
      parts.add(part);
      long count = 0;
      for (CsvRecord record : records) {
        Cells row =
            new Cells(file.name(), record.getStartingLineNumber(), part.header, record.getFields());
        Header next = TidyRows.isPlainlyData(row) ? null : part.header.followedBy(row.fields());
        if (next != null && next.isUsable()) {
          part = partFor(next, parts);
        } else if (next == null || !TidyRows.isDecoration(row)) {
          part.writer.writeRecord(tidy.values(row, part.columns, file.idPrefix()));
        }
        if (++count % PROGRESS_STEP == 0) {
          progress.doing("Reading " + file.name() + ", row " + Words.number(count));
        }
      }
      List<Sheet> sheets = new ArrayList<>();
      for (Part written : parts) {
        sheets.add(written.finish());
      }
      return new Result(sheets, tidy.sawRoundedSessions());
    } catch (IOException | UncheckedIOException | CsvParseException e) {
      throw file.unreadable(e);
    }
  }

  private Part partFor(Header header, List<Part> parts) throws IOException {
    for (Part part : parts) {
      if (part.header.positions().equals(header.positions())
          && part.header.width() == header.width()) {
        return part;
      }
    }
    parts.add(new Part(header));
    return parts.get(parts.size() - 1);
  }

  /** The rows under one kind of header. */
  private final class Part {
    final Header header;
    final List<HistoryColumn> columns;
    final Path path = Files.createTempFile(folder, "tidy", ".csv");
    final CsvWriter writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(path);

    Part(Header header) throws IOException {
      this.header = header;
      Set<HistoryColumn> all = EnumSet.copyOf(header.positions().keySet());
      if (!header.isBill()) {
        all.add(HistoryColumn.QUERY_ID);
      }
      columns = List.copyOf(all);
      writer.writeRecord(columns.stream().map(HistoryColumn::name).toList());
    }

    Sheet finish() throws IOException {
      writer.close();
      return Sheet.tidied(path, columns);
    }
  }
}
