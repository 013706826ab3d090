-- What Snowflake refuses too
selec 1 --> error 1003 syntax error line 1 at position 0 unexpected 'selec'.
select 1 from --> error 1003 unexpected '<EOF>'
select 'open --> error 1003 unexpected '<EOF>'
select 1 as order --> error 1003 unexpected 'order'
select nope from dual --> error 904 error line 1 at position 7
select "a" from (select 1 a) --> error 904 invalid identifier '"a"'
select a from (select 1 a), (select 2 a) --> error 2028 ambiguous column name 'A'
select * from nope --> error 2003 Object 'NOPE' does not exist or not authorized.
select * from nowhere.nope --> error 2003 Schema 'DB.NOWHERE' does not exist
select 1 union select 1, 2 --> error 1789 expected 1, got 2
select upper() --> error 938 not enough arguments
select rank() over () --> error 2061 requires ORDER BY
select try_cast(1 as date) --> error 1065 TRY_CAST
select ? --> error 2049 not set
select $nope --> error 2211 '$NOPE' does not exist
create table twice (a int, a int) --> error 2025 duplicate column name 'A'

-- DuckDB's own SQL
select * from read_csv('/etc/hostname') --> error 2003 'READ_CSV' does not exist
select * from table(read_csv('/etc/hostname')) --> error 2143 Unknown table function READ_CSV
select * from '/etc/hostname' --> error 1003 syntax error
select * from stored_1 --> error 2003 does not exist
select list_value(1) --> error 2140 Unknown function LIST_VALUE
select 1::hugeint --> error 2040 Unsupported data type 'HUGEINT'
select count(*) filter (where true) --> error 1003 syntax error
from dual --> error 1003 syntax error
attach 'other.db' --> error 1003 syntax error

-- What only the emulator lacks
select parse_xml('<a/>') --> error 2 function PARSE_XML
select 'a' collate 'en-ci' --> error 2 COLLATE
select sha2('a', 512) --> error 2 SHA2 of 512 bits
select * from dual at (offset => -60) --> error 2 Time Travel
select 1 from dual connect by 1 = 1 --> error 2 CONNECT BY
create stream s on table t --> error 2 CREATE STREAM
create table g (g vector(int, 3)) --> error 2 VECTOR
-- Clauses and arguments that would have no effect
select sum(column1) within group (order by column1) from values (1) --> error 2062 does not support WITHIN GROUP
select max(column1) ignore nulls from values (1) --> error 2062 does not support IGNORE NULLS
select first_value(distinct column1) over (order by 1) from values (1) --> error 2062 does not support DISTINCT
select percentile_cont(-0.5) within group (order by column1) from values (1) --> error 1008 invalid value [-0.5]
select nth_value(1, 0) over (order by 1) --> error 1008 invalid value [0]
select current_date(1) --> error 939 too many arguments
select 1 from table(generator(rowcount => 1, nope => 1)) --> error 1006 'NOPE'
select 1 from table(flatten([1], mode => 'nope')) --> error 1008 invalid value [nope]
select 1 from table(flatten(input => [], outer => 1)) --> error 1008 invalid value [1]
select 1 from values (1) sample (200) --> error 1008 invalid value [200]
select 1 from values (1) sample (1 rows) seed (1) --> error 2 with SYSTEM or a seed
select 1 from (values (1)) left join table(flatten([])) --> error 2 a table function in an outer
select 1 from (values (1)) natural join (values (1)) on false --> error 1003 unexpected 'on'
select 1 rows --> error 1003 unexpected 'rows'
