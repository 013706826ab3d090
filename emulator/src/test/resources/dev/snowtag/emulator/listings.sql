-- Databases and schemas
use role builder
create database listed data_retention_time_in_days = 30 comment = 'Old'
comment on database listed is 'The shop'
create transient schema brief
create schema guarded with managed access
select database_owner, comment, retention_time, deleted from snowflake.account_usage.databases where database_name = 'LISTED' --> BUILDER|The shop|30|null
select schema_name, is_transient, is_managed_access, retention_time from snowflake.account_usage.schemata where catalog_name = 'LISTED' --> BRIEF|YES|NO|1; GUARDED|NO|YES|30; PUBLIC|NO|NO|30
alter schema guarded disable managed access
show schemas ->> select "name", "options" from $1 where "owner" = 'BUILDER' --> BRIEF|TRANSIENT; GUARDED|; PUBLIC|
comment on schema nope is 'x' --> error 2003 does not exist
show schemas ->> select name from $1 --> error 904 invalid identifier 'NAME'

-- Tables, views, stages and routines
create table orders (id int, day date) cluster by (day) data_retention_time_in_days = 7
insert into orders values (1, null)
create secure view recent as select id from orders
select table_name, table_type, clustering_key, row_count, retention_time from snowflake.account_usage.tables where table_catalog = 'LISTED' --> ORDERS|BASE TABLE|LINEAR(day)|1|7; RECENT|VIEW|null|null|null
alter table orders drop clustering key
show tables ->> select "cluster_by", "retention_time" from $1 --> |7
select is_secure from snowflake.account_usage.views where table_catalog = 'LISTED' --> YES
alter view recent unset secure
select is_secure from information_schema.views --> NO
create stage inbox
comment on stage inbox is 'Files'
select stage_owner, comment from information_schema.stages --> BUILDER|Files
describe stage inbox --> COMMENT|Files
create function twice(n int) returns int comment = 'Doubles' as 'n * 2'
create function twice(s varchar) returns varchar as 's || s'
comment on function twice(varchar) is 'Repeats'
select argument_signature, data_type, comment from snowflake.account_usage.functions where function_catalog = 'LISTED' --> (N NUMBER)|NUMBER(38,0)|Doubles; (S VARCHAR)|VARCHAR(16777216)|Repeats

-- Roles and users
create role clerk comment = 'Reads'
create database role viewers
create user pat password = 'x' disabled = true default_role = clerk
select name, role_type, role_database_name, owner from snowflake.account_usage.roles where name in ('CLERK', 'VIEWERS', 'SYSADMIN') --> CLERK|ROLE|null|BUILDER; VIEWERS|DATABASE_ROLE|LISTED|BUILDER; SYSADMIN|ROLE|null|null
select login_name, has_password, default_role from snowflake.account_usage.users where name = 'PAT' and disabled = 'true' --> PAT|TRUE|CLERK
grant role clerk to user pat
select role, granted_to, granted_by from snowflake.account_usage.grants_to_users where grantee_name = 'PAT' --> CLERK|USER|BUILDER
show grants of role clerk ->> select "role", "grantee_name" from $1 --> CLERK|PAT

-- ALL covers what exists, and FUTURE what comes while it holds, where a schema's hides its database's
create view brief.held as select name, privilege, grant_option from snowflake.account_usage.grants_to_roles
  where grantee_name = 'CLERK' and table_catalog = 'LISTED'
grant select on all tables in database listed to role clerk
grant update on future tables in database listed to role clerk
grant insert on future tables in schema guarded to role clerk
create table later (id int)
create table public.other (id int)
revoke insert on future tables in schema guarded from role clerk
create table last (id int)
select name, privilege from brief.held order by 1 --> LAST|UPDATE; LATER|INSERT; ORDERS|SELECT; OTHER|UPDATE
show future grants in database listed ->> select "privilege", "name" from $1 --> UPDATE|LISTED.<TABLE>
revoke all on future tables in database listed from role clerk
revoke all privileges on all tables in database listed from role clerk
select * from brief.held -->

-- Grants go with their object
grant select on later to role clerk with grant option
alter table later rename to renamed
create or replace table renamed (id int) copy grants
select * from brief.held --> RENAMED|SELECT|TRUE
revoke grant option for select on table renamed from role clerk
select * from brief.held --> RENAMED|SELECT|FALSE
create or replace table renamed (id int)
grant all on stage inbox to role clerk
grant usage on function twice(number) to role clerk
select name, privilege from brief.held order by 1, 2 --> INBOX|READ; INBOX|WRITE; TWICE(N NUMBER):NUMBER(38,0)|USAGE
grant usage on function twice(date) to role clerk --> error 2003 Function
grant usage on schema nope to role clerk --> error 2003 Schema
grant usage on database nope to role clerk --> error 2003 Database
grant select on view recent to role clerk
grant ownership on view recent to role keeper revoke current grants
show grants on view recent ->> select "privilege", "granted_on", "name", "grantee_name" from $1 --> OWNERSHIP|VIEW|LISTED.GUARDED.RECENT|KEEPER
select table_owner from information_schema.views where table_name = 'RECENT' --> KEEPER
create schema blue
grant select on future tables in schema blue to role clerk
create table early (id int)
alter schema blue rename to green
create table late (id int)
select name from brief.held where privilege = 'SELECT' order by 1 --> EARLY; LATE
use schema guarded
drop role clerk
select * from brief.held -->
create notebook notes
grant all on notebook notes to role keeper
show grants on notebook notes --> error 2 listing ALL PRIVILEGES on NOTEBOOK
drop notebook notes

-- Tags and policies
create tag level allowed_values 'low', 'mid' comment = 'Secrecy'
alter tag level add allowed_values 'high'
alter tag level drop allowed_values 'mid'
select tag_comment::varchar, to_json(allowed_values) from snowflake.account_usage.tags where tag_database = 'LISTED' --> Secrecy|["low","high"]
alter schema guarded set tag level = 'low'
alter table orders modify column id set tag level = 'high'
select domain, object_name, column_name, tag_value from snowflake.account_usage.tag_references where tag_database = 'LISTED' --> SCHEMA|GUARDED|null|low; COLUMN|ORDERS|ID|high
create masking policy blank as (val string) returns string -> '' comment = 'Hides'
alter masking policy blank set body -> left(val, 1)
describe masking policy blank --> BLANK|(VAL VARCHAR)|VARCHAR(16777216)|left(val, 1)
select policy_body, policy_comment::varchar from snowflake.account_usage.masking_policies where policy_catalog = 'LISTED' --> left(val, 1)|Hides
select replace(get_ddl('policy', 'blank'), '\n', '~') --> create or replace masking policy BLANK as (VAL VARCHAR) ~returns VARCHAR ->~left(val, 1)~COMMENT='Hides'~;
create table people (name varchar masking policy blank)
select policy_name, ref_entity_name, ref_column_name from snowflake.account_usage.policy_references where policy_db = 'LISTED' --> BLANK|PEOPLE|NAME

-- Warehouses and their monitors
create resource monitor quota with credit_quota = 10 triggers on 50 percent do notify on 75 percent do notify on 100 percent do suspend
show resource monitors like 'quota' ->> select "credit_quota", "notify_at", "suspend_at", "suspend_immediately_at" from $1 --> 10.00|50%,75%|100%|null
create warehouse wide max_cluster_count = 3 auto_suspend = 0 scaling_policy = 'economy' resource_monitor = quota
show warehouses like 'wide' ->> select "max_cluster_count", "auto_suspend", "auto_resume", "scaling_policy", "resource_monitor", "owner" from $1 --> 3|null|true|ECONOMY|QUOTA|BUILDER
alter warehouse wide unset auto_suspend
show warehouses like 'wide' ->> select "auto_suspend" from $1 --> 600
drop warehouse wide
describe warehouse wide --> error 2003 Warehouse 'WIDE' does not exist

-- An option that the emulator cannot read does not spoil a listing
set days = 3
create table vague (id int) data_retention_time_in_days = $days
show tables like 'vague' ->> select "name", "retention_time" from $1 --> VAGUE|null
