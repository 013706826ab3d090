-- What translated SQL calls beside DuckDB's own functions.

-- Fails with 'code|message', unless that is NULL. Unlike DuckDB's error(), it works inside TRY.
CREATE MACRO sf_error(message) AS [NULL][CAST(message AS INTEGER)];

-- Numbers
CREATE MACRO sf_not_negative(n) AS CASE WHEN n < 0 THEN 0 ELSE n END;
CREATE MACRO sf_floor_divide(n, d) AS n // d - CAST(n % d < 0 AS BIGINT);
CREATE MACRO sf_signed(bits) AS CAST(CAST(bits AS HUGEINT) - 9223372036854775808 AS BIGINT);
CREATE MACRO sf_fraction(seed) AS (hash(seed) >> 11) / 9007199254740992;

-- Text
CREATE MACRO sf_text_boolean(t) AS CASE
  WHEN lower(trim(t)) IN ('true', 't', 'yes', 'y', 'on', '1') THEN true
  WHEN lower(trim(t)) IN ('false', 'f', 'no', 'n', 'off', '0') THEN false END;
CREATE MACRO sf_split(t, separator) AS
  CASE WHEN separator <> '' THEN string_split(t, separator) WHEN separator = '' AND t IS NOT NULL THEN [t] END;
CREATE MACRO sf_tokens(t, separators) AS list_filter(
  sf_split(translate(t, separators, repeat(separators[1], length(separators))), separators[1]),
  lambda token: token <> '');
CREATE MACRO sf_sounds(t) AS translate(upper(t), 'AEIOUYHWBFPVCGJKQSXZDTLMNR', '00000000111122222222334556');
CREATE MACRO sf_squeeze(t) AS
  array_to_string(list_filter(string_split(t, ''), lambda letter, i: i = 1 OR letter <> t[i - 1]), '');

-- Dates and times
CREATE MACRO sf_zoned(moment, minutes) AS CASE WHEN moment IS NOT NULL THEN struct_pack(
  instant := moment,
  offset_minutes := CAST(coalesce(minutes, date_part('timezone', moment) // 60) AS INTEGER)) END;
CREATE MACRO sf_ends_month(t) AS CAST(t AS DATE) = last_day(t);
CREATE MACRO sf_weekday(t) AS list_position(['mo', 'tu', 'we', 'th', 'fr', 'sa', 'su'], lower(ltrim(t)[:2]));
-- DuckDB takes no space before an offset, and no offset straight after the minutes.
CREATE MACRO sf_iso_text(t) AS
  regexp_replace(regexp_replace(trim(t), ' +([+-]\d\d(:?\d\d)?|Z)$', '\1'), '([ T]\d\d:\d\d)([+-])', '\1:00\2');
-- A string of digits counts seconds, milliseconds, microseconds or nanoseconds, by its size.
CREATE MACRO sf_epoch_micros(n) AS CASE
  WHEN abs(n) < 31536000000 THEN n * 1000000
  WHEN abs(n) < 31536000000000 THEN n * 1000
  WHEN abs(n) < 31536000000000000 THEN n
  ELSE n // 1000 END;
CREATE MACRO sf_text_wall_clock(t) AS CASE
  WHEN regexp_matches(t, '^ *\d{4}-') THEN TRY_CAST(sf_iso_text(t) AS TIMESTAMP)
  WHEN regexp_full_match(t, '-?\d+') THEN make_timestamp(sf_epoch_micros(TRY_CAST(t AS BIGINT)))
  WHEN contains(t, '/') OR contains(t[2:], '-') THEN try_strptime(t, ['%d-%b-%Y', '%m/%d/%Y', '%m/%d/%Y %H:%M:%S']) END;
CREATE MACRO sf_text_instant(t) AS CASE
  WHEN regexp_matches(t, '^ *\d{4}-') THEN TRY_CAST(sf_iso_text(t) AS TIMESTAMPTZ)
  WHEN regexp_full_match(t, '-?\d+') THEN make_timestamptz(sf_epoch_micros(TRY_CAST(t AS BIGINT)))
  WHEN contains(t, '/') OR contains(t[2:], '-') THEN CAST(try_strptime(t, ['%d-%b-%Y', '%m/%d/%Y', '%m/%d/%Y %H:%M:%S']) AS TIMESTAMPTZ) END;
CREATE MACRO sf_offset_minutes(digits) AS CASE WHEN digits = 'Z' THEN 0 WHEN digits <> '' THEN
  CAST(digits[:3] AS INTEGER) * 60 + CAST(digits[1] || '0' || digits[4:] AS INTEGER) END;
CREATE MACRO sf_text_offset(t) AS
  sf_offset_minutes(replace(regexp_extract(t, ':\d\d[.\d APMapm]*([+-]\d\d(?::?\d\d)?|Z) *$', 1), ':', ''));
CREATE MACRO sf_text_time(t) AS CASE
  WHEN regexp_matches(t, '(?i)[ap]m$') THEN CAST(try_strptime(t, ['%I:%M %p', '%I:%M:%S %p', '%I:%M:%S.%f %p']) AS TIME)
  WHEN regexp_full_match(t, '\d+') THEN CAST(make_timestamp(sf_epoch_micros(TRY_CAST(t AS BIGINT))) AS TIME)
  ELSE TRY_CAST(t AS TIME) END;

-- Semi-structured values
-- Marks the fractions that a DOUBLE would change; the class Fractions says why. The first pattern puts
-- chr(1) after each of them, and also after the strings and integers that it has to step over.
CREATE MACRO sf_marked(t) AS CASE WHEN regexp_matches(t, '[\d.]{16}|\.0{5}') AND NOT contains(t, chr(1)) THEN
  rtrim(replace(regexp_replace(regexp_replace(t || ' ',
    '("(?:[^"\\]|\\.)*"|\d+[\s,\]}])|([\d.]{15,}[1-9]|\d{16,}|0\.0{5,}\d*[1-9])\.?0*([\s,\]}])', '\1\2' || chr(1) || '\3', 'g'),
    '(\.\d+)\x01', '\1E+0999', 'g'), chr(1), ''))
  ELSE t END;
CREATE MACRO sf_json_text(j) AS CASE WHEN contains(j, 'E+0999')
  THEN regexp_replace(j, '("(?:[^"\\]|\\.)*")|E\+0999', '\1', 'g') ELSE CAST(j AS VARCHAR) END;
CREATE MACRO sf_text(j) AS CASE WHEN contains(j, 'E+0999') AND NOT starts_with(j, '"')
  THEN sf_json_text(j) ELSE json_extract_string(j, '$') END;
CREATE MACRO sf_doubles(j) AS CAST(CAST(sf_json_text(j) AS JSON) AS DOUBLE[]);
CREATE MACRO sf_number_text(j) AS replace(j, 'E+0999', '');
-- Orders a number by all its digits: by the nearest DOUBLE, then by how far above that it lies.
CREATE MACRO sf_excess(t, rounded) AS row(
  coalesce(TRY_CAST(t AS DECIMAL(38,0)) - TRY_CAST(rounded AS DECIMAL(38,0)), 0),
  coalesce(TRY_CAST(t AS DECIMAL(38,18)) - TRY_CAST(rounded AS DECIMAL(38,18)), 0),
  coalesce(TRY_CAST(t AS DECIMAL(38,37)) - TRY_CAST(rounded AS DECIMAL(38,37)), 0));
CREATE MACRO sf_number_order(t) AS CASE WHEN t IS NOT NULL THEN row(coalesce(TRY_CAST(t AS DOUBLE), 0),
  CASE WHEN strlen(t) > 15 AND TRY_CAST(t AS DOUBLE) <> 0 THEN sf_excess(t, CAST(CAST(t AS DOUBLE) AS VARCHAR)) ELSE row(0, 0, 0) END) END;
CREATE MACRO sf_sorted(j) AS CAST(json_normalize(j) AS JSON);
CREATE MACRO sf_items(j) AS CAST(json_extract(j, '$[*]') AS JSON[]);
CREATE MACRO sf_pointer_step(k) AS '/' || replace(replace(k, '~', '~0'), '/', '~1');
-- DuckDB's paths cannot spell the keys '' and '*', and its pointers take a number for an index.
CREATE MACRO sf_key_path(k) AS CASE WHEN regexp_full_match(k, '\d+') THEN '$."' || k || '"'
  ELSE sf_pointer_step(k) END;
CREATE MACRO sf_xml_children(content) AS if(starts_with(content, '['), sf_items(content), [CAST(content AS JSON)]);
CREATE MACRO sf_index(j, i) AS CASE WHEN i < 0 THEN greatest(CAST(json_array_length(j) AS BIGINT) + i, 0) ELSE i END;
CREATE MACRO sf_occurrences(items, wanted) AS len(list_filter(items, lambda other: other = wanted));
CREATE MACRO sf_object(entries) AS sf_sorted(to_json(map_from_entries(
  list_filter(entries, lambda entry: entry['key'] IS NOT NULL AND entry['value'] IS NOT NULL))));
CREATE MACRO sf_typeof(j) AS CASE
  WHEN regexp_full_match(j, '-?\d+') THEN 'INTEGER'
  WHEN regexp_full_match(sf_number_text(j), '-?\d+\.\d+') THEN 'DECIMAL'
  ELSE replace(json_type(j), 'NULL', 'NULL_VALUE') END;
CREATE MACRO sf_variant_order(j) AS CASE WHEN j IS NOT NULL THEN row(
  coalesce(list_position(['BOOLEAN', '', 'VARCHAR', 'OBJECT', 'ARRAY', 'NULL'], json_type(j)), 2),
  sf_number_order(sf_number_text(j)),
  coalesce(json_extract_string(regexp_replace(j, '\.0$', ''), '$'), '')) END;

-- The rows of FLATTEN for one container, given its path and its JSON pointer.
CREATE MACRO sf_children(j, parent, pointer, objects, arrays) AS CASE
  WHEN arrays AND starts_with(j, '[') THEN list_transform(sf_items(j), lambda item, i: {
    'key': CAST(NULL AS VARCHAR), 'path': parent || '[' || (i - 1) || ']', 'index': i - 1, 'value': item,
    'container': pointer, 'pointer': pointer || '/' || (i - 1)})
  WHEN objects AND starts_with(j, '{') THEN list_transform(list_zip(json_keys(j), json_extract(j, '$.*')), lambda pair: {
    'key': pair[1],
    'path': parent || CASE WHEN NOT regexp_full_match(pair[1], '[A-Za-z_]\w*') THEN '[''' || pair[1] || ''']'
      WHEN parent = '' THEN pair[1] ELSE '.' || pair[1] END,
    'index': CAST(NULL AS BIGINT), 'value': pair[2],
    'container': pointer, 'pointer': pointer || sf_pointer_step(pair[1])})
  ELSE [] END;
-- Each round puts the children of the last round's rows straight after their parents.
-- No value nests deeper than it has opening brackets; a deeper one than 64 fails.
CREATE MACRO sf_descendants(j, parent, pointer, objects, arrays) AS list_transform(
  list_reduce(
    list_resize([list_transform(sf_children(j, parent, pointer, objects, arrays), lambda child: {'row': child, 'open': true})],
      1 + least(64, length(regexp_replace(j, '[^\[{]', '', 'g')))),
    lambda found, unused: flatten(list_transform(found, lambda node: CASE WHEN node['open'] THEN list_prepend(
      {'row': node['row'], 'open': false},
      list_transform(sf_children(node['row']['value'], node['row']['path'], node['row']['pointer'], objects, arrays),
        lambda child: {'row': child, 'open': true})) ELSE [node] END))),
  lambda node: CASE WHEN node['open'] THEN sf_error('000002|Unsupported feature ''FLATTEN deeper than 64 levels'' in the emulator.') ELSE node['row'] END);
