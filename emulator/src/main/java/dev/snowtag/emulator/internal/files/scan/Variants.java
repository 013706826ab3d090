package dev.snowtag.emulator.internal.files.scan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ValueNode;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.math.BigDecimal;

/** Makes and writes variants in the form in which the emulator stores them. */
final class Variants {
  /** Numbers are exact where NUMBER can hold them, and floating-point elsewhere. */
  static final JsonNodeFactory NODES =
      new JsonNodeFactory() {
        private static final long serialVersionUID = 1;

        @Override
        public ValueNode numberNode(BigDecimal value) {
          BigDecimal bare = value.stripTrailingZeros();
          int scale = Math.max(0, bare.scale());
          return Math.max(0, (long) bare.precision() - bare.scale()) + scale > SqlType.MAX_PRECISION
              ? DoubleNode.valueOf(value.doubleValue())
              : DecimalNode.valueOf(bare.setScale(scale));
        }
      };

  static final JsonMapper JSON =
      JsonMapper.builder()
          .nodeFactory(NODES)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .build();

  private Variants() {}

  static String json(JsonNode variant) {
    try {
      return JSON.writeValueAsString(variant);
    } catch (JsonProcessingException e) {
      throw BadRecord.skipped(
          ErrorCode.INVALID_JSON_RECORD, "Error parsing JSON: " + e.getOriginalMessage(), -1);
    }
  }

  /** A string without its quotes, and anything else as JSON. */
  static String text(JsonNode variant) {
    if (variant.isBigDecimal()) {
      return variant.decimalValue().toPlainString();
    }
    return variant.isContainerNode() ? json(variant) : variant.asText();
  }
}
