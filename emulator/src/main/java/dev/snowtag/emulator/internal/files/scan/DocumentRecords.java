package dev.snowtag.emulator.internal.files.scan;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the wanted fields from variants: each whole, or its members by name. */
final class DocumentRecords implements Records {
  private final Documents documents;
  private final Wanted wanted;
  private final List<String> nullIf;
  private final boolean trim;
  private final List<String> keys = new ArrayList<>();
  private int[] sources;
  private JsonNode document = NullNode.getInstance();

  DocumentRecords(Documents documents, FileFormat format, Wanted wanted) {
    this.documents = documents;
    this.wanted = wanted;
    nullIf = format.nullIf();
    trim = format.trimsSpace();
    sources = new int[wanted.count()];
    Arrays.fill(sources, -1);
  }

  /** The types of the fields. A member on its way to a plain column is text, to keep its digits. */
  static List<SqlType> types(Wanted wanted) {
    return wanted instanceof Wanted.Names names
        ? names.columns().stream()
            .map(column -> column.type().isSemiStructured() ? SqlType.VARIANT : SqlType.VARCHAR)
            .toList()
        : List.of(SqlType.VARIANT);
  }

  @Override
  public boolean next() throws IOException {
    JsonNode next = documents.next();
    document = requireNonNullElse(next, NullNode.getInstance());
    return next != null;
  }

  @Override
  public void writeTo(Spool spool, long row) {
    List<@Nullable String> fields = new ArrayList<>();
    if (wanted instanceof Wanted.Names names) {
      match(names);
      for (int i = 0; i < sources.length; i++) {
        JsonNode member = sources[i] < 0 ? null : document.get(keys.get(sources[i]));
        fields.add(member == null ? null : field(member, names.columns().get(i).type()));
      }
    } else {
      fields.add(Variants.json(document));
    }
    spool.startRow(row);
    fields.forEach(spool::add);
    spool.endRow();
  }

  @Override
  public void describeTo(InferredSchema schema) {
    requireObject();
    document.properties().forEach(member -> schema.addVariant(member.getKey(), member.getValue()));
  }

  @Override
  public Fault.@Nullable Place place(int field) {
    return documents.place();
  }

  @Override
  public void close() throws IOException {
    documents.close();
  }

  /** Most records have the keys of the one before, and so its matches. */
  private void match(Wanted.Names names) {
    requireObject();
    List<String> found = new ArrayList<>(document.size());
    document.fieldNames().forEachRemaining(found::add);
    if (!found.equals(keys)) {
      keys.clear();
      keys.addAll(found);
      sources = names.findIn(keys);
    }
  }

  private @Nullable String field(JsonNode member, SqlType target) {
    if (member.isNull()) {
      return null;
    } else if (member.isContainerNode()) {
      return Variants.json(member);
    }
    String text = trim ? Variants.text(member).strip() : Variants.text(member);
    if (nullIf.contains(text)) {
      return null;
    }
    return target.isSemiStructured() && member.isTextual()
        ? Variants.json(Variants.NODES.textNode(text))
        : text;
  }

  private void requireObject() {
    if (!document.isObject()) {
      throw BadRecord.skipped(
          ErrorCode.INVALID_JSON_RECORD,
          "The record is not an object, so it has no named columns"
              + (document.isArray() ? "; STRIP_OUTER_ARRAY = TRUE reads an array's elements" : ""),
          -1);
    }
  }
}
