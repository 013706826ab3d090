package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.sql.PartitionedCall;
import dev.snowtag.emulator.internal.sql.SqlContext;
import dev.snowtag.emulator.internal.sql.catalog.Access;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Nanoseconds;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers the translator's questions for one statement. */
final class StatementContext implements SqlContext {
  private final Execution execution;
  private final Query query;

  StatementContext(Execution execution, Query query) {
    this.execution = execution;
    this.query = query;
  }

  @Override
  public Catalog catalog() {
    return query.session().catalog();
  }

  @Override
  public @Nullable String database() {
    return query.context().database();
  }

  @Override
  public @Nullable String schema() {
    return query.context().schema();
  }

  @Override
  public String role() {
    return query.context().role();
  }

  @Override
  public Instant now() {
    return query.started();
  }

  @Override
  public void accessed(Table table, Access.Kind kind) {
    query.accesses().add(new Access(table, kind));
  }

  @Override
  public boolean mayLack(String column) {
    return execution.readsListing || (execution.readsShown && column.endsWith("\""));
  }

  @Override
  public @Nullable String parameter(String name) {
    Parameter parameter = Parameter.find(name);
    return parameter == null ? null : query.parameters().get(parameter);
  }

  @Override
  public @Nullable Value variable(String name) {
    return query.session().variables().get(name);
  }

  @Override
  public @Nullable Value bind(String name) {
    Bindings.Binding binding = query.request().bindings().byName().get(name);
    if (binding == null) {
      return query.request().describeOnly() ? Value.NULL : query.arguments().get(name);
    }
    return Nanoseconds.bound(binding.decode(0));
  }

  @Override
  public @Nullable Value function(ObjectName name, List<Value> arguments) {
    return ask(resolver -> resolver.function(name, arguments, execution)).orElse(null);
  }

  @Override
  public @Nullable Value namedCall(
      ObjectName name, List<Value> arguments, Map<String, Value> named) {
    return ask(resolver -> resolver.namedCall(name, arguments, named, execution)).orElse(null);
  }

  @Override
  public @Nullable Value aggregateFunction(ObjectName name, List<Value> arguments) {
    return ask(resolver -> resolver.aggregateFunction(name, arguments, execution)).orElse(null);
  }

  @Override
  public @Nullable Relation tableFunction(
      ObjectName name, List<Value> arguments, Map<String, Value> namedArguments) {
    return ask(resolver -> resolver.tableFunction(name, arguments, namedArguments, execution))
        .orElse(null);
  }

  @Override
  public boolean isUserTableFunction(ObjectName name) {
    return ask(resolver -> resolver.isUserTableFunction(name, execution) ? resolver : null)
        .isPresent();
  }

  @Override
  public Relation partitionedCall(PartitionedCall call) {
    return ask(resolver -> resolver.partitionedCall(call, execution)).orElseThrow();
  }

  @Override
  public @Nullable Relation systemView(ObjectName name) {
    return ask(resolver -> resolver.systemView(name, execution)).orElse(null);
  }

  @Override
  public Relation stagedFiles(String location, Map<String, String> options, int highestPosition) {
    return ask(resolver -> resolver.stagedFiles(location, options, highestPosition, execution))
        .orElseThrow(() -> SqlError.unsupported("queries on staged files"));
  }

  @Override
  public List<@Nullable String> texts(String sql) {
    try {
      return execution
          .storage()
          .read(
              duck -> {
                List<@Nullable String> texts = new ArrayList<>();
                try (ResultSet row = duck.executeQuery(sql)) {
                  while (row.next()) {
                    texts.add(row.getString(1));
                  }
                }
                return texts;
              });
    } catch (SQLException | IOException e) {
      throw query.explain(e);
    }
  }

  private <T> Optional<T> ask(Function<NameResolver, @Nullable T> question) {
    return execution.account().ask(NameResolver.class, question);
  }
}
