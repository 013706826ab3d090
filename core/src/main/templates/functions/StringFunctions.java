package dev.snowtag.core;

import java.util.Arrays;
import java.util.List;

/** The {@link Functions} on text and bytes. Positions count from 1. */
final class StringFunctions {
  /** The code of the first character. */
  public static Column ascii(Column col) {
    return scalar("ascii", col);
  }

  public static Column base64(Column col) {
    return scalar("base64_encode", col);
  }

  /** The position of the target in the source, or 0. */
  public static Column charindex(Column target, Column source) {
    return scalar("charindex", target, source);
  }

  public static Column charindex(Column target, Column source, Column position) {
    return scalar("charindex", target, source, position);
  }

  public static Column chr(Column codePoint) {
    return scalar("char", codePoint);
  }

  /** The text under a collation such as {@code en-ci}. */
  public static Column collate(Column col, String collationSpec) {
    return scalar("collate", col, collationSpec);
  }

  /** The name of the text's collation. */
  public static Column collation(Column col) {
    return scalar("collation", col);
  }

  /** The texts joined, or NULL if any is NULL. */
  public static Column concat(Column... cols) {
    return scalar("concat", (Object[]) cols);
  }

  /** The texts joined by a separator, or NULL if any is NULL. */
  public static Column concat_ws(Column separator, Column... cols) {
    return scalar("concat_ws", separator, cols);
  }

  /** The values, and the elements of arrays, joined by a separator. NULLs are left out. */
  public static Column concat_ws_ignore_nulls(String separator, Column... cols) {
    return scalar(
        "array_to_string",
        scalar(
            "array_compact",
            scalar(
                "array_flatten",
                scalar(
                    "array_construct_compact",
                    (Object)
                        Arrays.stream(cols)
                            .map(col -> scalar("to_array", col))
                            .toArray(Column[]::new)))),
        separator);
  }

  public static Column contains(Column col, Column str) {
    return scalar("contains", col, str);
  }

  public static Column endswith(Column col, Column str) {
    return scalar("endswith", col, str);
  }

  /** A number in the format {@code 999,999.00}, which holds six digits before the point. */
  public static Column format_number(Column col, Integer decimals) {
    return decimals < 0
        ? Column.of(null)
        : scalar("to_varchar", col, decimals == 0 ? "999,999" : "999,999." + "0".repeat(decimals));
  }

  /** A 64-bit hash, unfit for cryptography. */
  public static Column hash(Column... cols) {
    return scalar("hash", (Object[]) cols);
  }

  public static Column hex(Column col) {
    return scalar("hex_encode", col);
  }

  /** The text with each word capitalised. */
  public static Column initcap(Column col) {
    return scalar("initcap", col);
  }

  /** The text with a part replaced. */
  public static Column insert(Column base, Column position, Column length, Column insertion) {
    return scalar("insert", base, position, length, insertion);
  }

  /** The position of the first match of a regular expression, or 0. */
  public static Column instr(Column col, String pattern) {
    return scalar("regexp_instr", col, pattern);
  }

  public static Column left(Column col, Column length) {
    return scalar("left", col, length);
  }

  /** The count of characters, or of bytes in a binary value. */
  public static Column length(Column col) {
    return scalar("length", col);
  }

  /** The position of the substring at or after the given one, or 0. */
  public static Column locate(Column substr, Column str, int position) {
    return position == 0 ? Column.of(0) : scalar("position", substr, str, position);
  }

  public static Column locate(String substr, Column str) {
    return locate(Column.of(substr), str, 1);
  }

  public static Column lower(Column col) {
    return scalar("lower", col);
  }

  public static Column lpad(Column col, Column length, Column pad) {
    return scalar("lpad", col, length, pad);
  }

  public static Column lpad(Column col, int length, String pad) {
    return scalar("lpad", col, length, pad);
  }

  public static Column lpad(Column col, int length, byte[] pad) {
    return scalar("lpad", col, length, pad);
  }

  public static Column ltrim(Column col, Column characters) {
    return scalar("ltrim", col, characters);
  }

  public static Column ltrim(Column col) {
    return scalar("ltrim", col);
  }

  /** The MD5 digest, in hexadecimal. */
  public static Column md5(Column col) {
    return scalar("md5", col);
  }

  public static Column regexp_count(
      Column col, Column pattern, Column position, Column parameters) {
    return scalar("regexp_count", col, pattern, position, parameters);
  }

  public static Column regexp_count(Column col, Column pattern) {
    return scalar("regexp_count", col, pattern);
  }

  /** A group of a match; empty if nothing matches, and NULL for NULL. */
  public static Column regexp_extract(
      Column col, String pattern, Integer position, Integer occurrence, Integer group) {
    return new CaseExpr(col.is_null(), Column.of(null))
        .otherwise(
            scalar(
                "coalesce",
                scalar("regexp_substr", col, pattern, position, occurrence, "ce", group),
                ""));
  }

  /** The text without the matches. */
  public static Column regexp_replace(Column col, Column pattern) {
    return scalar("regexp_replace", col, pattern);
  }

  public static Column regexp_replace(Column col, Column pattern, Column replacement) {
    return scalar("regexp_replace", col, pattern, replacement);
  }

  public static Column repeat(Column col, Column times) {
    return scalar("repeat", col, times);
  }

  public static Column replace(Column col, Column pattern, Column replacement) {
    return scalar("replace", col, pattern, replacement);
  }

  /** The text without the occurrences. */
  public static Column replace(Column col, Column pattern) {
    return scalar("replace", col, pattern);
  }

  public static Column reverse(Column col) {
    return scalar("reverse", col);
  }

  public static Column right(Column col, Column length) {
    return scalar("right", col, length);
  }

  public static Column rpad(Column col, Column length, Column pad) {
    return scalar("rpad", col, length, pad);
  }

  public static Column rpad(Column col, int length, String pad) {
    return scalar("rpad", col, length, pad);
  }

  public static Column rpad(Column col, int length, byte[] pad) {
    return scalar("rpad", col, length, pad);
  }

  public static Column rtrim(Column col, Column characters) {
    return scalar("rtrim", col, characters);
  }

  public static Column rtrim(Column col) {
    return scalar("rtrim", col);
  }

  /** The SHA-1 digest, in hexadecimal. */
  public static Column sha1(Column col) {
    return scalar("sha1", col);
  }

  /** The SHA-2 digest, in hexadecimal. 0 bits stands for 256. */
  public static Column sha2(Column col, int numBits) {
    if (!List.of(0, 224, 256, 384, 512).contains(numBits)) {
      throw new IllegalArgumentException(
          "SHA-2 has 224, 256, 384 or 512 bits, not " + numBits + ".");
    }
    return scalar("sha2", col, numBits == 0 ? 256 : numBits);
  }

  /** A code for how the text sounds in English. */
  public static Column soundex(Column col) {
    return scalar("soundex", col);
  }

  /** The parts, as an array. */
  public static Column split(Column col, Column separator) {
    return scalar("split", col, separator);
  }

  public static Column startswith(Column col, Column str) {
    return scalar("startswith", col, str);
  }

  /** The words between spaces, as an array. */
  public static Column strtok_to_array(Column col) {
    return scalar("strtok_to_array", col);
  }

  public static Column strtok_to_array(Column col, Column delimiters) {
    return scalar("strtok_to_array", col, delimiters);
  }

  public static Column substring(Column col, int position, int length) {
    return scalar("substring", col, position, length);
  }

  public static Column substring(Column col, Column position, Column length) {
    return scalar("substring", col, position, length);
  }

  /**
   * As in Snowpark: a constant text, up to one character past that match of a regular expression. A
   * negative count looks in the reversed text, and gives the text from the position found.
   */
  public static Column substring_index(String str, String delim, Integer count) {
    return count < 0
        ? scalar(
            "substring", str, scalar("regexp_instr", scalar("reverse", str), delim, 1, -count, 0))
        : scalar("substring", str, 1, scalar("regexp_instr", str, delim, 1, count, 1));
  }

  /** Replaces each matching character by the one at its position in the replacements. */
  public static Column translate(Column col, Column matching, Column replacements) {
    return scalar("translate", col, matching, replacements);
  }

  public static Column trim(Column col, Column characters) {
    return scalar("trim", col, characters);
  }

  public static Column unbase64(Column col) {
    return scalar("base64_decode_string", col);
  }

  public static Column unhex(Column col) {
    return scalar("hex_decode_string", col);
  }

  public static Column upper(Column col) {
    return scalar("upper", col);
  }
}
