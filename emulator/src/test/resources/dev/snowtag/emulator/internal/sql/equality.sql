-- The first two rows hold one instant at two offsets, and one number in two spellings
create table twins as select column1 n, column2::timestamp_tz t, parse_json(column3) v from values (1, '2020-01-02 10:00:00 +0100', '1'), (2, '2020-01-02 11:00:00 +0200', '1e0'), (4, '2020-01-02 11:00:00 +0100', '10'), (8, null, null)
select sum(n) from twins group by t order by t --> 3; 4; 8
select sum(n), v::int from twins group by v order by v --> 3, 1; 4, 10; 8, NULL
select date_part(epoch_second, t), sum(hour(t)) from twins group by t having t < '2020-01-02 10:00:00 Z' --> 1577955600, 21
select t::string from twins where n > 1 group by t order by t limit 1 --> 2020-01-02 11:00:00.000 +0200
select count(*) from (select t as u, count(*) from twins group by u) --> 3
select count(*) from (select v, t, 'v1' from twins group by 1, 2) --> 3
select count(*) from (select t, 1, max(n) from twins group by all) --> 3
select grouping(t), t is null, sum(n) from twins where n < 4 group by rollup (t) order by 1 --> 0, false, 3; 1, true, 3
select sum(sum(n)) over (partition by t), (select count(*) from twins i where i.t = o.t) from twins o group by t qualify row_number() over (order by t) = 1 --> 3, 2
select to_json(v), count(*) from twins where n = 2 group by v --> 1.000000000000000e+00, 1
select n, t from twins group by t --> error 979 not a valid group by expression
select count(*) from (select distinct t, 7, v from twins) --> 3
select typeof(v) from (select distinct v from twins where n > 1) order by v desc --> NULL; INTEGER; DOUBLE
select count(*) from (select distinct t from twins group by t, n) --> 3
select count(*) from (select t, v from twins union select t, v from twins) --> 3
select count(*) from (select t, v from twins where n in (1, 8) intersect select t, v from twins where n > 1) --> 2
select v from twins except select v from twins where n = 1 except select null --> 10
select count(distinct t, v), array_size(array_agg(distinct t)), array_size(array_unique_agg(v)), mode(v)::int, date_part(epoch_second, mode(t)) from twins --> 2, 2, 2, 1, 1577955600
select array_agg(distinct to_variant(column1)) within group (order by to_variant(column1) desc) from values (9), (10), (9), (null) --> [10,9]
select listagg(distinct v, '|') over () from twins where n > 1 limit 1 --> 1|10
select "1", "2" from (select t, n, n as m from twins where n < 4) pivot (sum(m) for n in (1, 2)) --> 1, 2
select count(*), parse_json('1') from twins where n > 8 group by all --> 0, 1
select to_variant(1e20::float) = to_variant(100000000000000000000), parse_json('12345678901234567.0') = parse_json('12345678901234567') --> true, true
select v::int, (select max(i.n) from twins i where i.v = o.v) from twins o group by v order by 1 --> 1, 2; 10, 4; NULL, NULL
