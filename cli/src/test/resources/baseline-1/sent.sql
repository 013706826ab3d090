create or replace table t_20261110 (id int, url varchar, old_url varchar, day date, "a 1" int)
insert into t_20261110 (id, url) values (1, 'it''s'), (-2, NULL)
INSERT INTO t_20261110 (id, url) VALUES (abs(1), 'a'), (abs(2), 'b')
select id /* why? */ from t_20261110 where id in (1, -2, 3.5e2) and  true;
select id from t_20261110 where (id, url) in ((1, 'a'), (2, 'b')) or id = 3 or id = 4
select id from t_20261110 where url = old_url
select id from t_20261110 where day > date'2020-01-01' and id > 1
select $1, "a 1", $$x$$ from t_20261110
select id + 0 as column_0, id + 1 as column_1, id + 2 as column_2, id + 3 as column_3, id + 4 as column_4, id + 5 as column_5, id + 6 as column_6, id + 7 as column_7, id + 8 as column_8, id + 9 as column_9, id + 10 as column_10, id + 11 as column_11, id + 12 as column_12, id + 13 as column_13, id + 14 as column_14 from t_20261110
execute immediate $$ delete from t_20261110 where id = 1 $$
create temporary table SNOWPARK_TEMP_TABLE_AB12 (id int)
select id from missing
