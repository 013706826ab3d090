package dev.snowtag.core;

/**
 * The {@link Functions} that parse, test and convert variants. An {@code as_} function gives NULL
 * for a variant of another type.
 */
final class VariantFunctions {
  public static Column as_array(Column variant) {
    return scalar("as_array", variant);
  }

  public static Column as_binary(Column variant) {
    return scalar("as_binary", variant);
  }

  public static Column as_char(Column variant) {
    return scalar("as_char", variant);
  }

  public static Column as_date(Column variant) {
    return scalar("as_date", variant);
  }

  public static Column as_decimal(Column variant) {
    return scalar("as_decimal", variant);
  }

  public static Column as_decimal(Column variant, int precision) {
    return scalar("as_decimal", variant, bare(precision));
  }

  public static Column as_decimal(Column variant, int precision, int scale) {
    return scalar("as_decimal", variant, bare(precision), bare(scale));
  }

  public static Column as_double(Column variant) {
    return scalar("as_double", variant);
  }

  public static Column as_integer(Column variant) {
    return scalar("as_integer", variant);
  }

  public static Column as_number(Column variant) {
    return scalar("as_number", variant);
  }

  public static Column as_number(Column variant, int precision) {
    return scalar("as_number", variant, bare(precision));
  }

  public static Column as_number(Column variant, int precision, int scale) {
    return scalar("as_number", variant, bare(precision), bare(scale));
  }

  public static Column as_object(Column variant) {
    return scalar("as_object", variant);
  }

  public static Column as_real(Column variant) {
    return scalar("as_real", variant);
  }

  public static Column as_time(Column variant) {
    return scalar("as_time", variant);
  }

  public static Column as_timestamp_ltz(Column variant) {
    return scalar("as_timestamp_ltz", variant);
  }

  public static Column as_timestamp_ntz(Column variant) {
    return scalar("as_timestamp_ntz", variant);
  }

  public static Column as_timestamp_tz(Column variant) {
    return scalar("as_timestamp_tz", variant);
  }

  public static Column as_varchar(Column variant) {
    return scalar("as_varchar", variant);
  }

  /** NULL for valid JSON, else what is wrong with it. */
  public static Column check_json(Column col) {
    return scalar("check_json", col);
  }

  /** NULL for valid XML, else what is wrong with it. */
  public static Column check_xml(Column col) {
    return scalar("check_xml", col);
  }

  public static Column is_array(Column variant) {
    return scalar("is_array", variant);
  }

  public static Column is_binary(Column variant) {
    return scalar("is_binary", variant);
  }

  public static Column is_boolean(Column variant) {
    return scalar("is_boolean", variant);
  }

  public static Column is_char(Column variant) {
    return scalar("is_char", variant);
  }

  public static Column is_date(Column variant) {
    return scalar("is_date", variant);
  }

  public static Column is_date_value(Column variant) {
    return scalar("is_date_value", variant);
  }

  public static Column is_decimal(Column variant) {
    return scalar("is_decimal", variant);
  }

  public static Column is_double(Column variant) {
    return scalar("is_double", variant);
  }

  public static Column is_integer(Column variant) {
    return scalar("is_integer", variant);
  }

  /** Whether the value is JSON's null, which is not SQL's NULL. */
  public static Column is_null_value(Column variant) {
    return scalar("is_null_value", variant);
  }

  public static Column is_object(Column variant) {
    return scalar("is_object", variant);
  }

  public static Column is_real(Column variant) {
    return scalar("is_real", variant);
  }

  public static Column is_time(Column variant) {
    return scalar("is_time", variant);
  }

  public static Column is_timestamp_ltz(Column variant) {
    return scalar("is_timestamp_ltz", variant);
  }

  public static Column is_timestamp_ntz(Column variant) {
    return scalar("is_timestamp_ntz", variant);
  }

  public static Column is_timestamp_tz(Column variant) {
    return scalar("is_timestamp_tz", variant);
  }

  public static Column is_varchar(Column variant) {
    return scalar("is_varchar", variant);
  }

  /** The text at a path such as {@code a.b[0]} in a JSON text. */
  public static Column json_extract_path_text(Column json, Column path) {
    return scalar("json_extract_path_text", json, path);
  }

  public static Column parse_json(Column col) {
    return scalar("parse_json", col);
  }

  public static Column parse_xml(Column col) {
    return scalar("parse_xml", col);
  }

  /** Turns JSON's null into SQL's NULL. */
  public static Column strip_null_value(Column variant) {
    return scalar("strip_null_value", variant);
  }

  public static Column to_array(Column col) {
    return scalar("to_array", col);
  }

  public static Column to_json(Column variant) {
    return scalar("to_json", variant);
  }

  public static Column to_object(Column variant) {
    return scalar("to_object", variant);
  }

  public static Column to_variant(Column col) {
    return scalar("to_variant", col);
  }

  public static Column to_xml(Column variant) {
    return scalar("to_xml", variant);
  }

  /** The child element with this tag; the instance counts from 0. */
  public static Column xmlget(Column xml, Column tag, Column instance) {
    return scalar("xmlget", xml, tag, instance);
  }

  public static Column xmlget(Column xml, Column tag) {
    return scalar("xmlget", xml, tag);
  }
}
