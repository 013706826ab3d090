package com.example;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.snowtag.tags.Tag;
import dev.snowtag.tags.internal.context.Action;
import dev.snowtag.tags.internal.context.Scope;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TagTest {
  private static final Callable<String> SCOPE = () -> Scope.values().get("scope");

  private final ExecutorService worker = Executors.newSingleThreadExecutor();

  @AfterEach
  void leavesNothingOpen() throws Exception {
    assertThat(Scope.values()).isEmpty();
    assertThat(worker.submit(Scope::values).get()).isEmpty();
    worker.shutdown();
  }

  @Test
  void scopesNestAndTheOuterOneComesBackAfterAnException() {
    try (Tag load = Tag.named("load").label("team", "finance").run("nightly-42").open()) {
      assertThatThrownBy(
              () -> {
                try (Tag inner = Tag.named("orders").label("team", "sales").open()) {
                  assertThat(Scope.values())
                      .containsOnly(
                          entry("scope", "load/orders"),
                          entry("team", "sales"),
                          entry("run", "nightly-42"));
                  throw new IllegalStateException();
                }
              })
          .isInstanceOf(IllegalStateException.class);
      assertThat(Scope.values()).contains(entry("scope", "load"), entry("team", "finance"));
    }
  }

  @Test
  void closingTwiceOutOfOrderOrOnAnotherThreadRevivesNothing() throws Exception {
    Tag outer = Tag.open("outer");
    Tag inner = Tag.open("inner");
    worker.submit(inner::close).get();
    assertThat(SCOPE.call()).isEqualTo("outer/inner");
    outer.close();
    inner.close();
    try (Tag next = Tag.open("next")) {
      outer.close();
      assertThat(SCOPE.call()).isEqualTo("next");
    }
  }

  @Test
  void scopesReachAnotherThreadOnlyWhenCarried() throws Exception {
    ExecutorService carrying = Tag.carry(worker);
    try (Tag load = Tag.open("load")) {
      assertThat(worker.submit(SCOPE).get()).isNull();
      assertThat(worker.submit(Tag.carry(SCOPE)).get()).isEqualTo("load");
      assertThat(carrying.submit(SCOPE).get()).isEqualTo("load");
      assertThat(carrying.invokeAny(List.of(SCOPE))).isEqualTo("load");
      assertThat(CompletableFuture.supplyAsync(Scope::values, Tag.carry((Executor) worker)).get())
          .containsEntry("scope", "load");
    }
  }

  @Test
  void aCarriedTaskHidesTheScopesOfTheThreadThatRunsIt() throws Exception {
    Callable<String> task;
    try (Tag first = Tag.open("first")) {
      task = Tag.carry(SCOPE);
    }
    try (Tag second = Tag.open("second")) {
      assertThat(task.call()).isEqualTo("first");
      assertThat(SCOPE.call()).isEqualTo("second");
    }
  }

  @Test
  void theOutermostActionWins() {
    try (Action count = Action.open("count")) {
      Map<String, String> outer = Scope.values();
      assertThat(outer.get("action_id")).hasSize(16);
      try (Action collect = Action.open("collect")) {
        assertThat(Scope.values()).isEqualTo(outer).containsEntry("action", "count");
      }
    }
  }

  @Test
  void aLabelCannotTakeABuiltInKey() {
    assertThatThrownBy(() -> Tag.named("a").label("caller", "x")).hasMessageContaining("'caller'");
    assertThatThrownBy(() -> Tag.open(" ")).hasMessageContaining("must not be blank");
  }

  @Test
  void aTaskThatHandsItselfOnStaysInOneRoundOfItsScopes() throws Exception {
    Callable<?>[] next = new Callable<?>[1];
    try (Tag service = Tag.named("service").label("team", "ops").open()) {
      next[0] = Tag.carry(() -> round(next));
    }
    for (int i = 0; i < 1000; i++) {
      assertThat(next[0].call()).isEqualTo(Map.of("scope", "service/poll/fetch", "team", "ops"));
    }
  }

  /** Release 0.2.0 skips a node with no pairs, and resumes one by putting such a node on top. */
  @Test
  void aStepSurvivesTheWayInWhichAReleasedCopyCarriesScopes() throws Exception {
    Object[] node;
    try (Scope step = Scope.openStep("request")) {
      node = (Object[]) Tag.scopes().get();
    }
    assertThat(node[0]).isNull();
    assertThat((String[]) node[1]).hasSize(2);
    Tag.scopes().set(new Object[] {node, new String[0]});
    assertThat(Scope.step()).isEqualTo("request");
    Tag.scopes().remove();
  }

  private static Map<String, String> round(Callable<?>[] next) {
    try (Tag step = Tag.step("round");
        Tag poll = Tag.open("poll");
        Tag fetch = Tag.open("fetch")) {
      next[0] = Tag.carry(() -> round(next));
      return Scope.values();
    }
  }
}
