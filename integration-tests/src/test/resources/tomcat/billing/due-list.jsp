<%@ page import="com.example.tasks.Sql" %>
<h1>Invoices that are due</h1>
<% Sql.select("page"); %>
