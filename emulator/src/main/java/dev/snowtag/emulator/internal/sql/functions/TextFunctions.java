package dev.snowtag.emulator.internal.sql.functions;

import static dev.snowtag.emulator.internal.sql.functions.Arguments.MANY;
import static dev.snowtag.emulator.internal.sql.functions.Arguments.joined;
import static dev.snowtag.emulator.internal.sql.functions.Template.fill;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;

/** Functions on text and binary values, and regular expressions. */
final class TextFunctions {
  private TextFunctions() {}

  static void register(Registry registry) {
    registry.addTable(
        """
        ASCII(text) number(4,0): CAST('0x0' || left(hex($1), 2) AS INTEGER)
        UNICODE(text) number(9,0): if($1 = '', 0, unicode($1))
        CHR|CHAR(int32) varchar(1): chr($1)
        LENGTH|LEN|CHAR_LENGTH(binary) number(18,0): octet_length($1)
        LENGTH|LEN|CHAR_LENGTH(text) number(18,0): length($1)
        OCTET_LENGTH(binary) number(18,0): octet_length($1)
        OCTET_LENGTH(text) number(18,0): strlen($1)
        BIT_LENGTH(text) number(19,0): bit_length($1)
        LOWER(text) text: lower($1)
        UPPER(text) text: upper(replace($1, 'ß', 'SS'))
        INITCAP(text) text: array_to_string(list_transform(regexp_extract_all($1, '(?s)[^\\s!?@"^#$&~_,.:;+*%/|\\\\[\\](){}<>-]+|.'), lambda word: upper(word[1]) || lower(word[2:])), '')
        TRIM(text, text=' ') text: trim($1, $2)
        LTRIM(text, text=' ') text: ltrim($1, $2)
        RTRIM(text, text=' ') text: rtrim($1, $2)
        LPAD(binary, int32, binary) binary: unhex(if(hex($3) = '', left(hex($1), 2 * $2), lpad(hex($1), 2 * $2, hex($3))))
        RPAD(binary, int32, binary) binary: unhex(if(hex($3) = '', left(hex($1), 2 * $2), rpad(hex($1), 2 * $2, hex($3))))
        LPAD(text, int32, text=' ') text: if($3 = '', left($1, $2), lpad($1, $2, $3))
        RPAD(text, int32, text=' ') text: if($3 = '', left($1, $2), rpad($1, $2, $3))
        LEFT(text, int64) text: left($1, sf_not_negative($2))
        RIGHT(text, int64) text: right($1, sf_not_negative($2))
        SUBSTR|SUBSTRING(text, int64, int64=2147483647) text: substring($1, if($2 = 0, 1, $2), sf_not_negative($3) * CAST($2 >= 0 OR $2 >= -length($1) AS INTEGER))
        INSERT(text, int64, int64, text) text: if($2 < 1 OR $3 < 0, sf_unsupported('INSERT before the first character'), left($1, $2 - 1) || $4 || substring($1, $2 + $3))
        REPEAT(text, int64) text: repeat($1, $2)
        SPACE(int64) text: repeat(' ', $1)
        REPLACE(text, text, text='') text: replace($1, $2, $3)
        TRANSLATE(text, text, text) text: if(length($3) > length($2), sf_error('TOO_LONG|String ''' || $3 || ''' is too long and would be truncated'), translate($1, $2, $3))
        REVERSE(text) text: array_to_string(list_reverse(string_split($1, '')), '')
        CONTAINS(text, text) boolean: contains($1, $2)
        STARTSWITH(text, text) boolean: starts_with($1, $2)
        ENDSWITH(text, text) boolean: ends_with($1, $2)
        POSITION|CHARINDEX(text, text) number(9,0): strpos($2, $1)
        POSITION|CHARINDEX(text, text, int64) number(9,0): CASE WHEN $3 < 1 THEN sf_unsupported('a search from before the first character') WHEN strpos(substring($2, $3), $1) = 0 THEN 0 ELSE strpos(substring($2, $3), $1) + $3 - 1 END
        LIKE(text, text) boolean: ($1 LIKE $2)
        LIKE(text, text, text) boolean: ($1 LIKE $2 ESCAPE $3)
        ILIKE(text, text) boolean: ($1 ILIKE $2)
        ILIKE(text, text, text) boolean: ($1 ILIKE $2 ESCAPE $3)
        SPLIT(text, text) array: to_json(sf_split($1, $2))
        SPLIT_PART(text, text, int64) text: CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL AND $3 IS NOT NULL THEN coalesce(sf_split($1, $2)[if($3 = 0, 1, $3)], '') END
        STRTOK(text, text=' ', int64=1) text: sf_tokens($1, $2)[sf_not_negative($3)]
        STRTOK_TO_ARRAY(text, text=' ') array: to_json(sf_tokens($1, $2))
        EDITDISTANCE(text, text) number(9,0): sf_edit_distance($1, $2)
        EDITDISTANCE(text, text, int64) number(9,0): CASE WHEN $3 IS NOT NULL AND $1 || $2 IS NOT NULL THEN least(sf_edit_distance($1, $2), sf_not_negative($3)) END
        SOUNDEX(text) text: rpad($1[1] || replace(sf_squeeze(sf_sounds($1[1]) || sf_sounds(regexp_replace($1[2:], '(?i)[^a-gi-vx-z]', '', 'g')))[2:], '0', ''), 4, '0')
        MD5|MD5_HEX(binary) varchar(32): md5($1)
        MD5|MD5_HEX(text) varchar(32): md5($1)
        MD5_BINARY(binary) binary(16): unhex(md5($1))
        MD5_BINARY(text) binary(16): unhex(md5($1))
        SHA1_BINARY(binary) binary(20): unhex(sha1($1))
        SHA1_BINARY(text) binary(20): unhex(sha1($1))
        RANDSTR(int32, any) varchar: array_to_string(list_transform(range($1), lambda i: '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'[1 + CAST(hash(hash($2) % 1000000007 + i, $2) % 62 AS INTEGER)]), '')
        SHA1|SHA1_HEX(binary) varchar(40): sha1($1)
        SHA1|SHA1_HEX(text) varchar(40): sha1($1)
        HEX_ENCODE(binary, int32=1) text: if($2 = 0, lower(hex($1)), hex($1))
        HEX_ENCODE(text, int32=1) text: if($2 = 0, lower(hex($1)), hex($1))
        TRY_HEX_DECODE_STRING(text) text: try(decode(sf_unhex($1)))
        BASE64_ENCODE(binary) text: to_base64($1)
        BASE64_ENCODE(text) text: to_base64(encode($1))
        BASE64_DECODE_STRING(text) text: decode(from_base64($1))
        BASE64_DECODE_BINARY(text) binary: from_base64($1)
        TRY_BASE64_DECODE_STRING(text) text: try(decode(from_base64($1)))
        TRY_BASE64_DECODE_BINARY(text) binary: try(from_base64($1))
        """);
    registry.add("|| CONCAT", 1, MANY, call -> concatenate(call.values(), " || "));
    registry.add(
        "CONCAT_WS",
        2,
        MANY,
        call -> concatenate(call.from(1), " || " + call.as(0, SqlType.VARCHAR).sql() + " || "));
    registry.add("HEX_DECODE_BINARY", 1, 1, call -> Casts.cast(subject(call), SqlType.BINARY));
    registry.add(
        "HEX_DECODE_STRING",
        1,
        1,
        call -> fill(SqlType.VARCHAR, "decode($1)", Casts.cast(subject(call), SqlType.BINARY)));
    registry.add("SHA2 SHA2_HEX", 1, 2, TextFunctions::sha2);
    registry.add(
        "REGEXP_LIKE RLIKE REGEXP",
        2,
        3,
        call ->
            fill(SqlType.BOOLEAN, "regexp_full_match($1, $2)", subject(call), pattern(call, 2)));
    registry.add(
        "REGEXP_COUNT", 2, 4, call -> fill(SqlType.number(18, 0), "len($1)", matches(call, 3, 0)));
    registry.add(
        "REGEXP_SUBSTR REGEXP_SUBSTR_ALL REGEXP_EXTRACT_ALL", 2, 6, TextFunctions::extract);
    registry.add("REGEXP_INSTR", 2, 6, TextFunctions::locate);
    registry.add("REGEXP_REPLACE", 2, 6, TextFunctions::replace);
  }

  private static Value concatenate(List<Value> values, String joint) {
    boolean binary = values.get(0).type().is(Kind.BINARY);
    SqlType type = binary ? SqlType.BINARY : SqlType.VARCHAR;
    List<Value> parts = values.stream().map(value -> Casts.coerce(value, type)).toList();
    return new Value("(" + joined(parts, joint) + ")", type);
  }

  private static Value sha2(Arguments call) {
    if (call.integer(1, 256) != 256) {
      throw SqlError.unsupported("SHA2 of " + call.integer(1, 256) + " bits");
    }
    boolean binary = call.get(0).type().is(Kind.BINARY);
    return fill(SqlType.varchar(128), "sha256($1)", binary ? call.get(0) : subject(call));
  }

  private static Value extract(Arguments call) {
    int group = call.integer(5, call.size() > 4 && call.text(4).contains("e") ? 1 : 0);
    Value occurrence = optional(call, 3, 1);
    return call.function().endsWith("ALL")
        ? fill(SqlType.ARRAY, "to_json($1[$2:])", matches(call, 4, group), occurrence)
        : fill(SqlType.VARCHAR, "$1[$2]", matches(call, 4, group), occurrence);
  }

  /** Adds up the matches and the gaps before the wanted match, or with option 1 up to its end. */
  private static Value locate(Arguments call) {
    if (call.size() > 5 && call.text(5).contains("e")) {
      throw SqlError.unsupported("REGEXP_INSTR of a group");
    }
    Value position = optional(call, 2, 1);
    return fill(
        SqlType.number(9, 0),
        "if(len($1) < $4, 0, $3 + length(array_to_string($2[:$4] || $1[:$4 - 1 + $5], '')))",
        matches(call, 5, 0),
        fill(
            SqlType.ARRAY,
            "regexp_split_to_array(substring($1, $3), $2)",
            subject(call),
            pattern(call, 5),
            position),
        position,
        optional(call, 3, 1),
        optional(call, 4, 0));
  }

  private static Value replace(Arguments call) {
    int occurrence = call.integer(4, 0);
    if (occurrence > 1) {
      throw SqlError.unsupported("REGEXP_REPLACE of a later occurrence");
    }
    String options = occurrence == 0 ? ", 'g')" : ")";
    return fill(
        SqlType.VARCHAR,
        call.size() > 3
            ? "(left($1, $4 - 1) || regexp_replace(substring($1, $4), $2, $3" + options + ")"
            : "regexp_replace($1, $2, $3" + options,
        subject(call),
        pattern(call, 5),
        call.size() > 2 ? call.as(2, SqlType.VARCHAR) : Value.of(""),
        optional(call, 3, 1));
  }

  /** A DuckDB list of the matches from the position that the third argument gives. */
  private static Value matches(Arguments call, int parametersAt, int group) {
    return fill(
        SqlType.ARRAY,
        "regexp_extract_all(substring($1, $3), $2, " + group + ")",
        subject(call),
        pattern(call, parametersAt),
        optional(call, 2, 1));
  }

  private static Value optional(Arguments call, int index, int absent) {
    if (index >= call.size()) {
      return Value.of(absent);
    }
    // A position or an occurrence counts from 1, and an option from 0: each from its default.
    return fill(
        SqlType.INTEGER,
        "if($1 < %1$s, sf_unsupported('%2$s with argument %3$s below %1$s'), $1)"
            .formatted(absent, call.function(), index + 1),
        Registry.convert(call.get(index), "int64"));
  }

  private static Value subject(Arguments call) {
    return call.as(0, SqlType.VARCHAR);
  }

  private static Value pattern(Arguments call, int parametersAt) {
    String parameters = call.size() > parametersAt ? call.text(parametersAt) : "";
    if (!parameters.matches("[cimes]*")) {
      throw SqlError.invalidValue(call.function(), parameters);
    }
    String flags =
        (parameters.lastIndexOf('i') > parameters.lastIndexOf('c') ? "i" : "")
            + parameters.replaceAll("[^ms]", "");
    Value pattern = call.as(1, SqlType.VARCHAR);
    return flags.isEmpty() ? pattern : fill(SqlType.VARCHAR, "('(?" + flags + ")' || $1)", pattern);
  }
}
