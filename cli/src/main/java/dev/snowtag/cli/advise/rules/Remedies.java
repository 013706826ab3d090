package dev.snowtag.cli.advise.rules;

import org.jspecify.annotations.Nullable;

/** What to change about a loop or a transaction, in the terms of the library that sent it. */
final class Remedies {
  static final String POLLING =
      "Poll less often than the warehouse's AUTO_SUSPEND, or let the writer signal. To wait for a"
          + " query, use executeAsyncQuery() and its status, which needs no warehouse.";

  private static final String FROM_VALUES =
      "Put up to 1,000 rows into one statement, with any function in its SELECT: INSERT INTO t"
          + " SELECT column1, PARSE_JSON(column2) FROM VALUES (?, ?), (?, ?), and so on.";

  private static final String MERGE =
      "Put up to 1,000 rows into one statement: MERGE INTO t USING (SELECT column1 AS id, column2 AS"
          + " n FROM VALUES (?, ?), (?, ?)) s ON t.id = s.id. For more, batch plain INSERTs into a"
          + " temporary table, and MERGE from that.";

  private static final String DELETE =
      "Delete up to 1,000 rows with one statement: DELETE FROM t WHERE id IN (?, ?, ...).";

  private Remedies() {}

  static String nPlusOne(@Nullable String library) {
    return switch (String.valueOf(library)) {
      case "hibernate" ->
          "Load the association with its owners: with a fetch join in the query, or an entity graph."
              + " If the query is paged, set a batch size in their place: @BatchSize, or"
              + " hibernate.default_batch_fetch_size. If the code calls findById in a loop, call"
              + " findAllById once.";
      case "eclipselink" ->
          "Load the association with its owners: with a fetch join in the query, an entity graph, or"
              + " @BatchFetch on the field.";
      case "mybatis" ->
          "Read all rows with one mapped statement: join the tables, and map them with a nested"
              + " result map in place of a nested select. If the code calls the mapper in a loop,"
              + " pass all keys at once, to IN with <foreach>.";
      case "jooq" ->
          "Join the table to the query that gives the keys, or fetch all keys at once with"
              + " field.in(keys) and fetchGroups(field).";
      case "jdbi" ->
          "Join the table to the query that gives the keys, and fold the rows with reduceRows. Or"
              + " pass all keys at once with bindList.";
      case "spring-jdbc", "spring-data-jdbc" ->
          "Join the table to the query that gives the keys, or pass all keys at once as a list, to IN"
              + " (:keys) with NamedParameterJdbcTemplate or JdbcClient.";
      default ->
          "Read the rows for all keys before the loop, in one query: join the table to the query that"
              + " gives the keys, or bind up to 1,000 at a time to IN (?, ?, ...), and look them up in"
              + " a Map.";
    };
  }

  static String repeatedQuery(@Nullable String library) {
    return library == null
        ? "Read the ResultSet once, before the loop, and keep its values in a variable or a cache."
        : "Run the query once, and keep its result in a variable or a cache.";
  }

  static String rowByRow(@Nullable String library, Statement statement) {
    if (!statement.verb().equals("insert") || statement.has("select")) {
      return wholeForm(statement) + " A JDBC batch of this statement may still be sent row by row.";
    }
    return switch (String.valueOf(library)) {
      case "hibernate" ->
          "Set hibernate.jdbc.batch_size and hibernate.order_inserts, and persist all entities before"
              + " one flush. An IDENTITY key prevents batches, so take keys from a pooled sequence.";
      case "mybatis" ->
          "Pass all rows to one mapped INSERT, with <foreach> over its VALUES. Or use a session with"
              + " ExecutorType.BATCH.";
      case "jooq" ->
          "Add all rows to one insertInto with values(), or send them with batchInsert().";
      case "jdbi" -> "Add the rows to one prepareBatch(), or use @SqlBatch.";
      case "spring-jdbc", "spring-data-jdbc" ->
          "Collect the rows, and pass them to one batchUpdate().";
      default ->
          "Call addBatch() on one PreparedStatement in the loop, and executeBatch() after it. For"
              + " millions of rows, PUT a file and COPY it.";
    };
  }

  static String whyBatchIsSplit(Statement statement) {
    return statement.isPlainInsert()
        ? "They come from a JDBC batch, so either each batch holds one row, or it is a batch of"
            + " separate texts, which the driver sends one by one."
        : "They come from a JDBC batch, which the driver sent one row at a time: Snowflake takes a"
            + " batch whole only for an INSERT whose VALUES are plain bind variables.";
  }

  static String splitBatch(Statement statement) {
    return statement.isPlainInsert()
        ? "Bind the values of every row to one PreparedStatement, and send the batch once, after the"
            + " last row."
        : wholeForm(statement);
  }

  private static String wholeForm(Statement statement) {
    return switch (statement.verb()) {
      case "insert" -> FROM_VALUES;
      case "delete" -> DELETE;
      default -> MERGE;
    };
  }

  static String commitPerRow(@Nullable String library) {
    return library == null
        ? "With setAutoCommit(false), call commit() once after the loop, or once in a thousand rows."
        : "Open one transaction around the whole loop, or around each thousand rows. Under Spring,"
            + " move @Transactional to the method that loops.";
  }

  static String needlessTransaction(@Nullable String library, boolean isProxied) {
    String why =
        " Each statement in Snowflake reads what is committed when it starts, in a transaction or not.";
    return (library == null && !isProxied
            ? "Leave auto-commit on while the code only reads, and do not call commit()."
            : "Read with no transaction. Under Spring, remove @Transactional or give it propagation ="
                + " SUPPORTS; a Spring Data repository opens one of its own unless"
                + " enableDefaultTransactions is false.")
        + why;
  }
}
