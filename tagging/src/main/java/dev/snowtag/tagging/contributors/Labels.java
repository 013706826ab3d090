package dev.snowtag.tagging.contributors;

import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.config.LabelValue;
import dev.snowtag.tagging.trace.LogContext;
import dev.snowtag.tagging.trace.SpanFinder;
import dev.snowtag.tags.internal.format.Utf8;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options' labels, and over them a scope's labels and run suffix. */
public final class Labels implements Contributor {
  private final Map<String, LabelValue> fromOptions;
  private final SpanFinder spans;
  private final Diagnostics diagnostics;

  public Labels(Map<String, LabelValue> fromOptions, SpanFinder spans, Diagnostics diagnostics) {
    this.fromOptions = fromOptions;
    this.spans = spans;
    this.diagnostics = diagnostics;
  }

  @Override
  public void contribute(Draft draft) {
    if (!fromOptions.isEmpty()) {
      Context context = new Context(draft);
      for (Map.Entry<String, LabelValue> label : fromOptions.entrySet()) {
        try {
          draft.put(label.getKey(), label.getValue().fill(context));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError fault) {
          diagnostics.fault("reading the label " + label.getKey(), "tags may lack it", fault);
        }
      }
    }
    for (Map.Entry<String, String> label : draft.scoped.entrySet()) {
      draft.put(label.getKey(), label.getValue());
    }
  }

  @Override
  public String activity() {
    return "reading labels";
  }

  /** What the job has in hand while it sends one query. */
  private final class Context implements LabelValue.Reader {
    private final Draft draft;

    Context(Draft draft) {
      this.draft = draft;
    }

    @Override
    public @Nullable String read(String source, String key) throws ReflectiveOperationException {
      String value;
      if (source.equals("mdc")) {
        value = LogContext.get(key, draft.callerType());
      } else if (source.equals("baggage")) {
        value = spans.baggage(key, draft.tracingWitness, draft.callerType());
      } else {
        value = spans.attribute(key, draft.span, draft.callerType());
      }
      // It may come from a request, and must not push the rest out of the tag.
      return value == null ? null : Utf8.abbreviate(value);
    }
  }
}
