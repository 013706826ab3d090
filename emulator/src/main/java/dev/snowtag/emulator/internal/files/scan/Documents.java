package dev.snowtag.emulator.internal.files.scan;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Goes through the records of a JSON, Avro, ORC or XML file, each as a variant. */
interface Documents extends Closeable {
  /** The next record, or null at the file's end. A fault is thrown as a {@link BadRecord}. */
  @Nullable JsonNode next() throws IOException;

  /** Where the last record starts or went wrong, if the file has lines. */
  Fault.@Nullable Place place();
}
