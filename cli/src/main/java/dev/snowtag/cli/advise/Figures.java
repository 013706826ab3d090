package dev.snowtag.cli.advise;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.cli.output.Words;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a rule's figures into its sentences. The end of a figure's name gives its unit. */
final class Figures {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern PLACE = Pattern.compile("\\{(\\w+)}");

  private final JsonNode figures;
  private final String site;

  Figures(String json, String site) {
    try {
      figures = JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
    this.site = site;
  }

  String fill(String sentence) {
    return PLACE.matcher(sentence).replaceAll(name -> Matcher.quoteReplacement(of(name.group(1))));
  }

  private String of(String name) {
    JsonNode figure = figures.path(name);
    if (name.equals("loop")) {
      return LoopFrame.of(site, figures.path("path").asText(), figures.path("path_before").asText())
          .map(
              frame ->
                  site.endsWith(frame)
                      ? ", probably from a loop around this line"
                      : ", probably from the loop at " + frame)
          .orElse("");
    } else if (!figure.isNumber()) {
      return figure.asText();
    } else if (name.endsWith("_ms")) {
      return Words.duration(Math.round(figure.asDouble()));
    } else if (name.endsWith("_bytes")) {
      return Words.decimal(figure.asDouble() / 1e9, 1) + " GB";
    } else if (name.endsWith("_credits")) {
      return Words.partOf(figure.asDouble(), figure.asDouble());
    }
    return Words.number(Math.round(figure.asDouble()));
  }
}
