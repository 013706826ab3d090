package dev.snowtag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;

/** A report's data, read with no browser. */
record ReportFile(String markup, Map<String, byte[]> blocks) {
  private static final Pattern BLOCK = Pattern.compile("id=\"data:([^\"]+)\">([^<]*)");

  static ReportFile read(Path file) throws IOException {
    Matcher block = BLOCK.matcher(Files.readString(file));
    Map<String, byte[]> blocks = new HashMap<>();
    while (block.find()) {
      byte[] packed = Base64.getDecoder().decode(block.group(2));
      blocks.put(
          block.group(1), new InflaterInputStream(new ByteArrayInputStream(packed)).readAllBytes());
    }
    return new ReportFile(block.replaceAll(""), blocks);
  }

  JsonNode json(String block) throws IOException {
    return Cli.JSON.readTree(blocks.get(block));
  }

  double[] numbers(String block) {
    DoubleBuffer buffer =
        ByteBuffer.wrap(blocks.get(block)).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
    double[] numbers = new double[buffer.remaining()];
    buffer.get(numbers);
    return numbers;
  }

  /** A column's text for each query, or the empty one. */
  List<String> texts(String column) throws IOException {
    JsonNode values = json(column + ".values");
    IntBuffer codes =
        ByteBuffer.wrap(blocks.get(column + ".codes")).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    return IntStream.range(0, codes.limit())
        .mapToObj(row -> values.get(codes.get(row)).asText(""))
        .toList();
  }

  /** Everything that a recipient could read in the file. */
  String allText() {
    return blocks.values().stream()
        .map(bytes -> new String(bytes, UTF_8))
        .collect(Collectors.joining("\n", markup, ""));
  }
}
