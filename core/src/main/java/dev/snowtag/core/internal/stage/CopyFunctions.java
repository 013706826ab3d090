package dev.snowtag.core.internal.stage;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Call;
import java.util.List;
import java.util.regex.Pattern;

/** The functions that Snowflake documents for the transformations of COPY. */
public final class CopyFunctions {
  private static final Pattern DOCUMENTED =
      Pattern.compile(
          "(?i)array_(construct|size)|ascii|ceil|check_(json|xml)|cha?r|concat|convert_timezone"
              + "|(starts|ends)with|equal_null|floor|get(_path)?|(try_)?hex_decode_string|hex_encode|iff|ifnull"
              + "|is_(array|boolean|decimal|integer|null_value|object|time|timestamp_\\w+)|len(gth)?|[lr]pad"
              + "|[lr]?trim|md5(_hex)?|nullif|nvl2?|object_construct|parse_(ip|json|url|xml)|random"
              + "|regexp_(replace|substr)|replace|reverse|split(_part)?|substr(ing)?|date|time"
              + "|to_(array|char|varchar|object|variant|timestamp(_\\w+)?)"
              + "|(try_)?to_(binary|boolean|date|decfloat|decimal|number|numeric|double|time)"
              + "|unicode|uuid_string|xmlget");

  private CopyFunctions() {}

  /** The call in documented terms. One that may be a user's own is left for Snowflake to judge. */
  public static Expr documented(Call call) {
    List<Expr> arguments = call.children();
    if (call.kind() != Call.Kind.SCALAR || DOCUMENTED.matcher(call.name()).matches()) {
      return call;
    } else if (call.name().equals("coalesce") && !arguments.isEmpty()) {
      return arguments.stream()
          .reduce((first, next) -> new Call("nvl", Call.Kind.SCALAR, first, next))
          .orElseThrow();
    }
    throw new IllegalArgumentException(
        "Snowflake does not list "
            + call.name()
            + " among the functions of COPY. Use select on these files, and saveAsTable.");
  }
}
