package dev.snowtag.emulator.internal.sql.functions;

import static dev.snowtag.emulator.internal.sql.functions.Arguments.MANY;
import static dev.snowtag.emulator.internal.sql.functions.Arguments.joined;
import static dev.snowtag.emulator.internal.sql.functions.Template.fill;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions on VARIANT, OBJECT and ARRAY, held as minified JSON with sorted keys. */
final class VariantFunctions {
  private static final Pattern PATH_STEP =
      Pattern.compile("\\[(\\d{1,9})]|\\['([^']*)']|[.:]?\"([^\"]*)\"|[.:]?([^.:\\[\"]+)");

  private VariantFunctions() {}

  static void register(Registry registry) {
    registry.addTable(
        """
        PARSE_JSON(text) variant: CASE WHEN sf_is_plain_json($1) THEN sf_sorted($1) WHEN NOT regexp_full_match($1, '\\s*') THEN list_transform([sf_java_parsed($1)], lambda parsed: if(starts_with(parsed, '!'), sf_error('INVALID_JSON|Error parsing JSON: ' || parsed[2:]), sf_sorted(parsed)))[1] END
        TRY_PARSE_JSON(text) variant: CASE WHEN sf_is_plain_json($1) THEN sf_sorted($1) WHEN regexp_matches($1, '^\\s*[\\[{'']') OR json_valid($1) THEN sf_sorted(nullif(regexp_replace(sf_java_parsed($1), '(?s)^!.*', ''), '')) END
        CHECK_JSON(text) text: CASE WHEN NOT regexp_full_match($1, '\\s*') AND sf_is_plain_json($1) IS NOT true THEN nullif(regexp_extract(sf_java_parsed($1), '(?s)^!(.*)', 1), '') END
        TO_JSON(variant) text: sf_json_text($1)
        STRIP_NULL_VALUE(variant) variant: CASE WHEN json_type($1) <> 'NULL' THEN $1 END
        TYPEOF(variant) text: sf_typeof($1)
        IS_NULL_VALUE(variant) boolean: (json_type($1) = 'NULL')
        IS_ARRAY(variant) boolean: starts_with($1, '[')
        IS_OBJECT(variant) boolean: starts_with($1, '{')
        IS_BOOLEAN(variant) boolean: (json_type($1) = 'BOOLEAN')
        IS_CHAR|IS_VARCHAR(variant) boolean: starts_with($1, '"')
        IS_INTEGER(variant) boolean: (sf_typeof($1) = 'INTEGER')
        IS_DECIMAL(variant) boolean: (sf_typeof($1) IN ('INTEGER', 'DECIMAL'))
        IS_DOUBLE|IS_REAL(variant) boolean: (sf_typeof($1) IN ('INTEGER', 'DECIMAL', 'DOUBLE'))
        AS_ARRAY(variant) array: CASE WHEN starts_with($1, '[') THEN $1 END
        AS_OBJECT(variant) object: CASE WHEN starts_with($1, '{') THEN $1 END
        AS_BOOLEAN(variant) boolean: CASE CAST($1 AS VARCHAR) WHEN 'true' THEN true WHEN 'false' THEN false END
        AS_CHAR|AS_VARCHAR(variant) text: CASE WHEN starts_with($1, '"') THEN json_extract_string($1, '$') END
        AS_INTEGER(variant) int: CASE WHEN sf_typeof($1) IN ('INTEGER', 'DECIMAL') THEN CAST(sf_number_text($1) AS DECIMAL(38,0)) END
        AS_DOUBLE|AS_REAL(variant) float: TRY_CAST(sf_number_text($1) AS DOUBLE)
        OBJECT_KEYS(object) array: to_json(json_keys($1))
        GET_IGNORE_CASE(variant, text) variant: json_extract($1, sf_key_path(coalesce(list_filter(json_keys($1), lambda k: k = $2)[1], list_filter(json_keys($1), lambda k: lower(k) = lower($2))[1])))
        XMLGET(variant, text, int64=0) variant: list_filter(sf_xml_children(json_extract($1, '/$')), lambda child: json_extract_string(child, '/@') = $2)[$3 + 1]
        ARRAY_SIZE(variant) number(9,0): CASE WHEN starts_with($1, '[') THEN CAST(json_array_length($1) AS BIGINT) END
        ARRAY_APPEND(array, variant) array: CASE WHEN $1 IS NOT NULL THEN to_json(list_append(sf_items($1), $2)) END
        ARRAY_PREPEND(array, variant) array: CASE WHEN $1 IS NOT NULL THEN to_json(list_prepend($2, sf_items($1))) END
        ARRAY_CAT(array, array) array: to_json(sf_items($1) || sf_items($2))
        ARRAY_FLATTEN(array) array: CASE WHEN list_contains(sf_items($1), 'null'::JSON) THEN NULL WHEN len(list_filter(sf_items($1), lambda item: NOT starts_with(item, '['))) > 0 THEN sf_error('NOT_AN_ARRAY|Not an array: ''Input argument to ARRAY_FLATTEN is not an array of arrays''') ELSE to_json(flatten(list_transform(sf_items($1), lambda item: sf_items(item)))) END
        ARRAY_COMPACT(array) array: to_json(list_filter(sf_items($1), lambda item: json_type(item) <> 'NULL'))
        ARRAY_CONTAINS(variant, array) boolean: CASE WHEN $1 IS NULL THEN nullif(list_contains(sf_items($2), 'null'::JSON), false) ELSE list_contains(sf_keys($2), sf_comparable($1)) END
        ARRAY_POSITION(variant, array) number(9,0): (list_position(sf_keys($2), coalesce(sf_comparable($1), 'null'::JSON)) - 1)
        ARRAY_DISTINCT(array) array: to_json(list_filter(sf_items($1), lambda item, i: list_position(sf_keys($1), sf_comparable(item)) = i))
        ARRAY_SORT(array, boolean=true) array: CASE $2 WHEN true THEN to_json(sf_ascending($1)) WHEN false THEN to_json(list_reverse(sf_ascending($1))) END
        ARRAY_SORT(array, boolean, boolean) array: CASE WHEN $3 = $2 AND list_contains(sf_items($1), 'null'::JSON) THEN sf_unsupported('ARRAY_SORT that moves NULLs to the other end') WHEN $3 IS NOT NULL THEN CASE $2 WHEN true THEN to_json(sf_ascending($1)) WHEN false THEN to_json(list_reverse(sf_ascending($1))) END END
        ARRAY_SLICE(array, int64, int64) array: CASE WHEN $2 + $3 IS NOT NULL THEN to_json(sf_items($1)[sf_index($1, $2) + 1 : sf_index($1, $3)]) END
        ARRAY_INSERT(array, int64, variant) array: CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN to_json(list_resize(sf_items($1), sf_index($1, $2)) || [$3] || sf_items($1)[sf_index($1, $2) + 1 :]) END
        ARRAY_INTERSECTION(array, array) array: CASE WHEN $2 IS NOT NULL THEN to_json(list_filter(sf_items($1), lambda item, i: sf_occurrences(sf_keys($1)[:i], sf_comparable(item)) <= sf_occurrences(sf_keys($2), sf_comparable(item)))) END
        ARRAYS_OVERLAP(array, array) boolean: list_has_any(sf_keys($1), sf_keys($2))
        ARRAY_TO_STRING(array, text) text: array_to_string(list_transform(sf_items($1), lambda item: coalesce(sf_text(item), '')), $2)
        ARRAY_GENERATE_RANGE(int64, int64, int64=1) array: if($3 = 0, sf_unsupported('ARRAY_GENERATE_RANGE with a step of 0'), to_json(range($1, $2, $3)))
        OBJECT_INSERT(object, text, variant, boolean=false) object: CASE WHEN $2 IS NULL THEN $1 WHEN NOT $4 AND json_exists($1, sf_key_path($2)) THEN sf_error('DUPLICATE_KEY|Duplicate field key ''' || $2 || '''') WHEN $3 IS NULL THEN json_remove($1, sf_key_path($2)) ELSE sf_sorted(json_set($1, sf_key_path($2), $3)) END
        """);
    for (Kind kind : VariantNumbers.TYPED) {
      String test = "(sf_typeof($1) = '" + kind + "')";
      SqlType type = SqlType.parse(kind.name());
      registry.add(
          "IS_" + kind + (kind == Kind.DATE ? " IS_DATE_VALUE" : ""),
          1,
          1,
          call -> fill(SqlType.BOOLEAN, test, call.as(0, SqlType.VARIANT)));
      registry.add(
          "AS_" + kind,
          1,
          1,
          call ->
              Casts.cast(
                  fill(
                      SqlType.VARIANT,
                      "CASE WHEN " + test + " THEN $1 END",
                      call.as(0, SqlType.VARIANT)),
                  type));
    }
    registry.add("GET", 2, 2, VariantFunctions::get);
    registry.add("GET_PATH", 2, 2, call -> path(call.get(0), call.text(1)));
    registry.add(
        "JSON_EXTRACT_PATH_TEXT",
        2,
        2,
        call ->
            Casts.cast(
                path(Functions.call("PARSE_JSON", call.get(0)), call.text(1)), SqlType.VARCHAR));
    registry.add("AS_DECIMAL AS_NUMBER", 1, 3, VariantFunctions::asNumber);
    registry.add("ARRAY_CONSTRUCT", 0, MANY, VariantFunctions::array);
    registry.add(
        "ARRAY_CONSTRUCT_COMPACT", 0, MANY, call -> Functions.call("ARRAY_COMPACT", array(call)));
    registry.add("OBJECT_CONSTRUCT OBJECT_CONSTRUCT_KEEP_NULL", 0, MANY, VariantFunctions::object);
    registry.add("OBJECT_DELETE", 2, MANY, VariantFunctions::delete);
    registry.add("OBJECT_PICK", 2, MANY, VariantFunctions::pick);
  }

  private static Value get(Arguments call) {
    Value container = call.get(0);
    Value key = call.get(1);
    if (!container.type().isSemiStructured() && !container.type().is(Kind.NULL)) {
      throw call.wrongTypes();
    }
    Value path;
    if (key.type().isNumeric()) {
      path = fill(SqlType.VARCHAR, "('$[' || CAST($1 AS UINTEGER) || ']')", key);
    } else if (key.type().is(Kind.VARIANT)) {
      path =
          fill(
              SqlType.VARCHAR,
              "if(starts_with($1, '\"'), sf_key_path(json_extract_string($1, '$')), '$[' || TRY_CAST($1 AS UINTEGER) || ']')",
              key);
    } else if (key.constant() instanceof String name && name.matches("\\w+")) {
      path = Value.of("$." + name);
    } else {
      path = fill(SqlType.VARCHAR, "sf_key_path($1)", call.as(1, SqlType.VARCHAR));
    }
    return fill(SqlType.VARIANT, "json_extract($1, $2)", call.as(0, SqlType.VARIANT), path);
  }

  private static Value path(Value container, String path) {
    Value value = container;
    Matcher step = PATH_STEP.matcher(path);
    for (int at = 0; at < path.length(); at = step.end()) {
      if (!step.region(at, path.length()).lookingAt()) {
        throw new SqlError(ErrorCode.INVALID_PATH, "Invalid extraction path '" + path + "'");
      }
      int group = 1;
      while (step.group(group) == null) {
        group++;
      }
      String key = step.group(group);
      value =
          Functions.call("GET", value, group == 1 ? Value.of(Integer.valueOf(key)) : Value.of(key));
    }
    return value;
  }

  private static Value asNumber(Arguments call) {
    SqlType type =
        SqlType.parse("NUMBER(%s,%s)".formatted(call.integer(1, 38), call.integer(2, 0)));
    return fill(
        type,
        "CASE WHEN sf_typeof($1) IN ('INTEGER', 'DECIMAL') THEN CAST(sf_number_text($1) AS "
            + type.storage()
            + ") END",
        call.as(0, SqlType.VARIANT));
  }

  private static Value array(Arguments call) {
    List<Value> items =
        call.values().stream().map(item -> Casts.cast(item, SqlType.VARIANT)).toList();
    return new Value("json_array(" + joined(items, ", ") + ")", SqlType.ARRAY);
  }

  private static Value object(Arguments call) {
    if (call.size() % 2 != 0) {
      throw call.wrongTypes();
    }
    List<Value> entries = new ArrayList<>();
    for (int i = 0; i < call.size(); i += 2) {
      Value value = call.as(i + 1, SqlType.VARIANT);
      entries.add(
          fill(
              SqlType.OBJECT,
              call.function().endsWith("NULL")
                  ? "{'key': $1, 'value': coalesce($2, 'null'::JSON)}"
                  : "{'key': $1, 'value': $2}",
              call.as(i, SqlType.VARCHAR),
              value));
    }
    return new Value(
        entries.isEmpty() ? "json_object()" : "sf_object([" + joined(entries, ", ") + "])",
        SqlType.OBJECT);
  }

  private static Value delete(Arguments call) {
    Value object = call.as(0, SqlType.OBJECT);
    for (int i = 1; i < call.size(); i++) {
      object =
          fill(
              SqlType.OBJECT,
              "json_remove($1, sf_key_path($2))",
              object,
              call.as(i, SqlType.VARCHAR));
    }
    return object;
  }

  private static Value pick(Arguments call) {
    Value keys =
        call.get(1).type().is(Kind.ARRAY)
            ? call.get(1)
            : array(new Arguments(call.function(), call.from(1)));
    return fill(
        SqlType.OBJECT,
        "CASE WHEN $1 IS NOT NULL THEN sf_object(list_transform(list_distinct(json_extract_string($2, '$[*]')),"
            + " lambda k: {'key': k, 'value': json_extract($1, sf_key_path(k))})) END",
        call.as(0, SqlType.OBJECT),
        keys);
  }
}
