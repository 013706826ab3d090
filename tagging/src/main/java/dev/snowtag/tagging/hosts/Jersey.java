package dev.snowtag.tagging.hosts;

import dev.snowtag.tagging.reflect.Foreign;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The templates of the resource, its locators and its method, joined. */
final class Jersey implements Host {
  @Override
  public @Nullable String step(HostCall call) throws ReflectiveOperationException {
    Foreign request = call.argument(0);
    Foreign match = request.call("getUriInfo");
    List<?> innermostFirst = (List<?>) match.call("getMatchedTemplates").value();
    if (innermostFirst == null || innermostFirst.isEmpty()) {
      return null;
    }
    StringBuilder route = new StringBuilder();
    for (int i = innermostFirst.size() - 1; i >= 0; i--) {
      appendPath(route, Foreign.of(innermostFirst.get(i)).call("getTemplate").text());
    }
    return StepNames.http(
        request.call("getMethod").text(), route.length() == 0 ? "/" : route.toString());
  }

  /** JAX-RS lets a template start and end with a slash, or not. */
  static StringBuilder appendPath(StringBuilder route, @Nullable String template) {
    if (template != null && !template.isEmpty()) {
      route.append(template.startsWith("/") ? "" : "/");
      route.append(template, 0, template.length() - (template.endsWith("/") ? 1 : 0));
    }
    return route;
  }
}
