create table doc as select parse_json($${"b": [1, {"c": "x"}, null], "a": 1.5, "A": null, "x.y": true, "0": 7}$$) v
select v, v:a::int + 1, v:b[1].c, v:b[1]:c::string, v['x.y'], v:"x.y"::boolean, v['0'], v[0], v:nope.deeper from doc --> {"0":7,"A":null,"a":1.5,"b":[1,{"c":"x"},null],"x.y":true}, 3, "x", x, true, true, 7, NULL, NULL
select v:A is null, is_null_value(v:A), v:A::string, strip_null_value(v:A), v:b['0'] from doc --> false, true, NULL, NULL, NULL
select get_path(v, 'b[1].c'), get(v, 'a'), get_ignore_case(v, 'B')[0], json_extract_path_text('{"a":{"b":"c"}}', 'a.b') from doc --> "x", 1.5, 1, c
select v:a > 1, v:a = 1, v:b[1].c = 'x', v:a * 2, upper(v:b[1].c), coalesce(v:nope, 'none') from doc --> true, false, true, 3.0, X, none
select v:b[1].c::int from doc --> error 100071 Failed to cast variant value "x" to FIXED
select typeof(v), typeof(v:a), typeof(v:b[0]), typeof(v:A), is_object(v), is_array(v), as_integer(v:a), as_double(v:a), as_varchar(v:a) from doc --> OBJECT, DECIMAL, INTEGER, NULL_VALUE, true, false, 2, 1.5, NULL
select try_parse_json('{x'), try_parse_json(''), parse_json(' '), parse_json(null), to_json(parse_json('null')), check_json('{}') --> NULL, NULL, NULL, NULL, null, NULL
select parse_json('{x') --> error 100069 Error parsing JSON
select to_variant('a"'), to_variant(1.50::number(5,2)), to_variant(100::number(5,1)), to_variant(date '2020-01-02')::date, to_array(1), to_variant(null) is null --> "a\"", 1.5, 100, 2020-01-02, [1], true
select 12345678901234567890.123456789::variant::number(38,9) --> 12345678901234567890.123456789
select object_construct('b', 1, 'a', [1, 'x'], 'c', null), object_construct_keep_null('c', null), {}, {'k': {'j': true}}, [] --> {"a":[1,"x"],"b":1}, {"c":null}, {}, {"k":{"j":true}}, []
select object_construct(*) from (select 1 a, 'x' b) --> {"A":1,"B":"x"}
select object_insert({'b': 1}, 'a', 2), object_insert({'b': 1}, 'b', 2, true), object_delete({'a': 1, 'b': 2}, 'a', 'z'), object_pick({'a': 1, 'b': 2}, 'b', 'z'), object_keys({'b': 1, 'a': 2}) --> {"a":2,"b":1}, {"b":2}, {"b":2}, {"b":2}, ["a","b"]
select object_insert({'b': 1}, 'b', 2) --> error 100103 Duplicate field key 'b'
select array_size([1, 2]), array_size({}), array_append([1], 'a'), array_prepend([1], 0), array_cat([1], [2]), array_cat([1], null), array_compact([1, null]), array_distinct([2, 1, 2]) --> 2, NULL, [1,"a"], [0,1], [1,2], NULL, [1], [2,1]
select array_contains(1, [1]), array_contains('1'::variant, [1]), array_position(2, [1, 2]), array_position(3, [1]), array_slice([0, 1, 2, 3], 1, -1), array_insert([0, 1], -1, 9), array_insert([0], 2, 9) --> true, false, 1, NULL, [1,2], [0,9,1], [0,null,9]
select array_intersection([1, 1, 2, 3], [1, 3, 3]), arrays_overlap([1], [2]), array_to_string([1, 'a', null], '-'), array_generate_range(0, 3) --> [1,3], false, 1-a-, [0,1,2]
select array_agg(column1) within group (order by column1 desc), array_unique_agg(1), object_agg(column2, column1) from values (1, 'b'), (null, 'c'), (2, 'a') --> [2,1], [1], {"a":2,"b":1}
select value from table(flatten([10, 9, 'a', true])) order by value --> true; 9; 10; "a"
select max(value), min(value) from table(flatten([10, 9])) --> 10, 9
select f.seq, f.key, f.path, f.index, f.value from doc, lateral flatten(input => v, path => 'b') f --> 1, NULL, b[0], 0, 1; 1, NULL, b[1], 1, {"c":"x"}; 1, NULL, b[2], 2, null
select key, path, this from table(flatten({'a': 1, 'b c': 2})) --> a, a, {"a":1,"b c":2}; b c, ['b c'], {"a":1,"b c":2}
select path from table(flatten(input => parse_json('{"a":[1,{"b":2}],"c":3}'), recursive => true)) --> a; a[0]; a[1]; a[1].b; c
select (select count(*) from table(flatten([]))), (select count(*) from table(flatten(input => [], outer => true))), (select count(*) from table(flatten(input => [1], mode => 'object'))) --> 0, 1, 0
select a.index, b.value from table(flatten([[1, 2], [3]])) a join table(flatten(a.value)) b --> 0, 1; 0, 2; 1, 3
select 'a':b --> error 1044 Invalid argument types for function 'GET'
select xmlget(x, 'b', 1):"$", xmlget(x, 'c'), xmlget(xmlget(x, 'b'), 'i'):"$" from (select parse_json('{"@":"a","$":[{"@":"b","$":{"@":"i","$":1}},{"@":"b","$":2}]}') x) --> 2, NULL, 1
select array_to_string(null::array, ','), array_to_string([], ',') = '', array_size([]) - 1 --> NULL, true, -1
select [5, 6][parse_json('1')], {'a': 7}[parse_json('"a"')], parse_json('1.0') = parse_json('1'), parse_json('1.0') <= parse_json('1') --> 6, 7, true, true
select object_construct('a', 1, 'a', 2) --> error 100103 Duplicate field key
select this from table(flatten(input => parse_json('{"a/b":[{"0":1}]}'), recursive => true)) --> {"a/b":[{"0":1}]}; [{"0":1}]; {"0":1}
select count(*) from table(flatten(input => parse_json(repeat('[', 70) || repeat(']', 70)), recursive => true)) --> error 2 deeper than 64
select array_agg(distinct column1) within group (order by column1 desc) over (), array_agg(null) over () from values (9), (10), (9) limit 1 --> [10,9], []
select is_boolean(true), is_varchar(to_variant('a')), is_integer(1), is_decimal(1.5), is_double(true), as_array([1]), as_object([1]), as_boolean(true), as_decimal(1.25, 5, 1) --> true, true, true, true, false, [1], NULL, true, 1.3
-- Numbers keep the digits that a FLOAT lacks
select v:id = 1234567890123456789, v:id = 1234567890123456788, v:id < 1234567890123456790, v:id in (1234567890123456788, 1), v:text = 1234567890123456789, v:none = 1::int from (select parse_json('{"id":1234567890123456789,"text":"1234567890123456789"}') v) --> true, false, true, false, true, NULL
select count(*) from (select to_variant(9007199254740993) v) join (select column1::int id from values (9007199254740992), (9007199254740993)) on v = id where v in (select 9007199254740993) and v > all (select 9007199254740992) --> 1
select parse_json('1.5') = 2::int, parse_json('1.5') = 1.5::number(38,2), parse_json('1e2') = 100::int, nullif(parse_json('7'), 7::int), parse_json('true') = 1::int --> false, true, true, NULL, true
select listagg(value, ' ') within group (order by value) from table(flatten([-9007199254740992, -9007199254740993, 0.10000000000000000002, 0.10000000000000000001])) --> -9007199254740993 -9007199254740992 0.10000000000000000001 0.10000000000000000002
select o:a[0]::number(38,20), o:a[0]::float, typeof(o:a[0]), o:a[1]::string, as_double(o:a[1]), to_json(o), array_to_string(o:a, ' ') from (select {'a': [0.12345678901234567891, 0.00000001]} o) --> 0.12345678901234567891, 0.12345678901234568, DECIMAL, 0.00000001, 1.0E-8, {"a":[0.12345678901234567891,0.00000001]}, 0.12345678901234567891 0.00000001
select parse_json('[12345678901234567.10, 12345678901234570.0, 12345678901234567000, 1.2345678901234567e5, "\\"0.12345678901234567 1E+0999"]')::string --> [12345678901234567.1,12345678901234570,12345678901234567000,1.234567890123457e+05,"\"0.12345678901234567 1E+0999"]
select parse_json('0.30000000000000004') = to_variant(0.1::float + 0.2::float), array_contains(0.12345678901234567891::variant, parse_json('[0.123456789012345678910]')) --> true, true
select parse_json('"x"') = 1::int --> error 100071 Failed to cast variant value
-- A double stays one
select typeof(v), is_decimal(v), is_integer(v), is_double(v), as_decimal(v), as_integer(v), as_double(v), to_json(v), v::string, v::int from (select 2::float::variant v) --> DOUBLE, false, false, true, NULL, NULL, 2.0, 2.000000000000000e+00, 2, 2
select typeof(parse_json('1.912e2')), to_json(parse_json('[1.912e2, -0e0, 1.50, 1.0]')), typeof(parse_json('1.0')), as_integer(parse_json('1.0')) --> DOUBLE, [1.912000000000000e+02,-0.000000000000000e+00,1.5,1], INTEGER, 1
select [0.1::float + 0.2::float][0]::float, to_json([0.1::float + 0.2::float]), [1.5::float] = [1.5], array_contains(1::float, [1]), array_size(array_distinct([1::float, 1])) --> 0.30000000000000004, [3.000000000000000e-01], true, true, 1
select count(distinct value), max(value)::float from table(flatten([1, 1::float, 0.5::float])) --> 2, 1.0
select parse_json('{"a": 1, "a": 2}') --> error 100069 duplicate object attribute "a"
select parse_json('[{"b": {"a": 1, "a": 2}}]') --> error 100069 duplicate object attribute "a"
select try_parse_json('{"a": 1, "a": 2}'), check_json('{"a": 1, "a": 2}'), parse_json('[{"a": 1}, {"a": 2}]'), try_parse_json($${'b': 'x', a: 1}$$), try_parse_json('{} {}') --> NULL, duplicate object attribute "a", [{"a":1},{"a":2}], {"a":1,"b":"x"}, NULL
select parse_json('"1_0"')::int --> error 100071 Failed to cast
select array_generate_range(0, 5, 0) --> error 2 a step of 0
select array_flatten([[1, [2]], [], [null]]), array_flatten([[1], null]), array_flatten([]), array_flatten(null) --> [1,[2],null], NULL, [], NULL
select array_flatten([[1], 2]) --> error 100107 Not an array
-- Shapes are values alone
create table place (g geography, m geometry)
insert into place select '{"type": "Point", "coordinates": [1.0, 2.5e0]}', to_geometry({'type': 'GeometryCollection', 'geometries': []})
select g, m, null::geography, count(g) over () from place --> {"coordinates":[1,2.5],"type":"Point"}, {"geometries":[],"type":"GeometryCollection"}, NULL, 1
select to_variant(g):coordinates[1]::float, (m::variant):type::varchar from place --> 2.5, GeometryCollection
select to_geography('POINT(1 2)') --> error 2 other than a GeoJSON geometry
select g = g from place --> error 2 comparing values of type GEOGRAPHY
select g::varchar from place --> error 2 a cast from GEOGRAPHY
select st_x(g) from place --> error 2 function ST_X

-- Dates, times and binary values keep their types
select is_char(v), is_binary(v), typeof(v), as_binary(v)::varchar, to_json([v]) from (select to_variant(x'736E') v) --> false, true, BINARY, 736E, ["736E"]
select typeof(o:d), as_varchar(o:d), as_date(o:d)::varchar, o:d::varchar, o:d = '2017-02-24' from (select {'d': '2017-02-24'::date} o) --> DATE, NULL, 2017-02-24, 2017-02-24, true
select is_date(parse_json('"2017-02-24"')), is_timestamp_ntz(to_variant('2017-02-24 01:02:03'::timestamp)) --> false, true
select as_integer(to_variant(1.23)), as_integer(to_variant(3.21::double)) --> 1, NULL
select to_json(array_sort([20, null, 0, 'a', 10])), to_json(array_sort([2, 10], false)), array_sort([1], null) --> [0,10,20,"a",null], [10,2], NULL
select to_json(['2017-02-24 01:02:03.5 +0530'::timestamp_tz, '2017-02-24 01:02:03Z'::timestamp_tz, x'']) --> ["2017-02-24 01:02:03.500 +0530","2017-02-24 01:02:03.000 Z",""]
