--liquibase formatted sql

--changeset billing:invoices
create table invoices (id int)
