-- Each kind is created, altered, shown and dropped
create role if not exists loader comment = 'Loads'
create role loader --> error 2002 already exists
create or alter role loader comment = 'Loads files'
alter role loader rename to file_loader
show roles like 'file_l%'
select "name", "comment" from table(result_scan()) --> FILE_LOADER|Loads files
drop role file_loader
drop role file_loader --> error 2003 Role 'FILE_LOADER' does not exist
create database role readers
create user robot password = 'hidden' default_role = loader timezone = 'UTC'
describe user robot --> DEFAULT_ROLE|LOADER; PASSWORD|********; TIMEZONE|UTC
show parameters like 'timezone' for user robot --> TIMEZONE|UTC|America/Los_Angeles|USER||STRING
create storage integration lake type = external_stage storage_allowed_locations = ('s3://a/') enabled = true
alter integration lake set enabled = false
show integrations like 'lake'
select "category", "enabled" from table(result_scan()) --> STORAGE|false
create resource monitor budget with credit_quota = 10 triggers on 90 percent do notify
create table t (id int, mail varchar)
insert into t values (1, 'a@b')
create stage landing url = 's3://bucket/in' storage_integration = lake
create pipe p auto_ingest = true as copy into t from @landing
alter pipe p set pipe_execution_paused = true
alter pipe nope set comment = '' --> error 2003 does not exist
alter pipe if exists nope set comment = ''
create task nightly schedule = 'USING CRON 0 3 * * * UTC' as delete from t
alter task nightly resume
show tasks
select "state", "definition" from table(result_scan()) --> started|delete from t
grant ownership on table t to role owners copy current grants
grant select, insert on future tables in schema public to database role readers
grant role owners to user robot
show grants to user robot ->> select "privilege", "role", "grantee_name" from $1 --> USAGE|OWNERS|ROBOT
revoke role owners from user robot
show grants to user robot -->
use secondary roles all

-- Using one is refused by name
copy into t from @landing --> error 2 the external stage
alter pipe p refresh --> error 2 a pipe that is PAUSED
create function js(s varchar) returns varchar language javascript as 'return S;'
select js('a') --> error 2 FUNCTION with LANGUAGE JAVASCRIPT
create procedure py() returns table () language python runtime_version = '3.11' packages = ('pandas') handler = 'go' as $$def go(s): pass$$
call py() --> error 2 PROCEDURE with LANGUAGE PYTHON
select * from table(py()) --> error 2 the procedure PY in a FROM clause
drop function js(varchar)
create external table outside (id int as (value:id::int)) location = @landing
select * from outside --> error 2 the external table
create data metric function blanks(x table(c varchar)) returns number as 'select count_if(c = '''') from x'
alter table t add data metric function blanks on (mail)
create view earlier as select * from t at (offset => -60)
select * from earlier --> error 2 Time Travel

-- A policy would change results
create masking policy hide as (v varchar) returns varchar -> '***'
create row access policy own as (id int) returns boolean -> id = 1
create view v as select * from t
alter table t modify column mail set masking policy nope --> error 2003 Masking policy
alter table t modify column mail set masking policy hide
select * from v --> error 2 which has the masking policy
delete from t --> error 2 which has the masking policy
insert into t values (2, 'c@d') --> 1
alter table t rename column mail to address
select * from t --> error 2 which has the masking policy
alter table t alter column address unset masking policy
alter table t add row access policy own on (id)
create table twin clone t
alter table t drop all row access policies
select count(*) from t --> 2
select * from twin --> error 2 which has the row access policy
create tag pii allowed_values 'yes', 'no'
create table people (name varchar with tag (pii = 'yes'), tag varchar)
select count(*) from people --> 0
alter tag pii set masking policy hide
select count(*) from people --> error 2 which has the masking policy
alter table people modify column name unset tag pii
alter table people drop tag
select count(*) from people --> 0
create table masked (name varchar masking policy hide)
select * from masked --> error 2 which has the masking policy

-- CREATE OR ALTER TABLE keeps the rows
create or alter table k (a int, b varchar(2))
insert into k values (1, 'x')
create or alter table k (b varchar(9), c int default 5) data_retention_time_in_days = 7
select * from k --> x|5
create or alter table k (c int, b varchar(9)) --> error 2026 cannot reorder

-- Parameters of objects
alter table k set data_retention_time_in_days = 30
show parameters like 'data_ret%' in table k --> DATA_RETENTION_TIME_IN_DAYS|30|1|TABLE||NUMBER
show parameters like 'data_ret%' in table t --> DATA_RETENTION_TIME_IN_DAYS|1|1|||NUMBER
create warehouse hasty statement_timeout_in_seconds = 1
show parameters like 'statement_t%' in warehouse hasty --> STATEMENT_TIMEOUT_IN_SECONDS|1|172800|WAREHOUSE||NUMBER
call system$wait(30) --> error 630 timeout of 1 second
drop warehouse hasty
use warehouse compute_wh

-- What the emulator lacks is no mistake of the user's
create table old clone t at (offset => -60) --> error 2 Time Travel
select snowflake.cortex.complete('m', 'hi') --> error 2 function SNOWFLAKE.CORTEX.COMPLETE
select system$clustering_information('t') --> error 2 function SYSTEM$CLUSTERING_INFORMATION
select * from snowflake_sample_data.tpch_sf1.orders --> error 2 SNOWFLAKE_SAMPLE_DATA
select no_such_function(1) --> error 2140 Unknown function
select id from t where sum(id) > 1 --> error 1044 Invalid aggregate function in the WHERE clause
select transform([1], x int -> x * 2) --> error 2 function TRANSFORM
select * from directory(@landing) --> error 2 the external stage
select * from t order by all --> error 2 ORDER BY ALL
select initcap('a-b', '-') --> error 2 INITCAP with 2 arguments
select bytes from information_schema.tables --> error 2 the column BYTES
copy into t from s3://bucket/a.csv --> error 2 external locations

-- What published migrations say
select "row_number"() over (order by id) as $1 from t order by 1 --> 1; 2
create dynamic table d target_lag = downstream warehouse = w comment = "In double quotes" as select id from t
alter dynamic table d alter column id comment 'The key'
alter table d add constraint k primary key (id)
select comment from information_schema.columns where table_name = 'D' and table_schema = current_schema() --> The key
create secret login type = oauth2 oauth_scopes = ('a', 'b')
describe stage landing --> STORAGE_INTEGRATION|LAKE; URL|s3://bucket/in
show dynamic tables
select "refresh_mode" from table(result_scan()) --> error 2 the column "refresh_mode"
select * from snowflake.organization_usage.accounts --> error 2 ORGANIZATION_USAGE
select count(*) from t, lateral flatten([1, 2]), where id = 1 --> 2
create table strict (name varchar not null)
insert into strict values (null) --> error 100072 non-nullable column NAME
