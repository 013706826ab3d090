package dev.snowtag.tags.internal.contributors;

import dev.snowtag.tags.internal.context.Scope;
import java.util.Map;

/** The options' labels, and over them a scope's labels and run suffix. */
public final class Labels implements Contributor {
  private final Map<String, String> fromOptions;

  public Labels(Map<String, String> fromOptions) {
    this.fromOptions = fromOptions;
  }

  @Override
  public void contribute(Draft draft) {
    for (Map.Entry<String, String> label : fromOptions.entrySet()) {
      draft.put(label.getKey(), label.getValue());
    }
    for (Map.Entry<String, String> label : Scope.values().entrySet()) {
      draft.put(label.getKey(), label.getValue());
    }
  }

  @Override
  public String activity() {
    return "reading labels";
  }
}
