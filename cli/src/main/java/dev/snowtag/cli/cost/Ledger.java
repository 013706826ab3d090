package dev.snowtag.cli.cost;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up what each payer spent, and shares each warehouse's idle time by its use. */
final class Ledger {
  /** A warehouse, in one part of the calendar. */
  record Pool(String warehouse, @Nullable LocalDate period) {}

  private record Use(Pool pool, Payer payer) {}

  private final Map<Payer, Amount> amounts = new HashMap<>();
  private final Map<Use, Double> uses = new HashMap<>();
  private final Map<Use, Double> idleTimes = new HashMap<>();
  private final Map<Pool, Double> used = new HashMap<>();

  /**
   * @param pool where it was spent, if idle time is to be shared
   */
  void add(Payer payer, Amount amount, @Nullable Pool pool) {
    if (pool != null && payer.kind() == Payer.Kind.IDLE) {
      idleTimes.merge(new Use(pool, payer), amount.credits(), Double::sum);
      return;
    }
    amounts.merge(payer, amount, Amount::plus);
    if (pool != null) {
      uses.merge(new Use(pool, payer), amount.credits(), Double::sum);
      addUse(pool, amount.credits());
    }
  }

  /** Counts work that takes its share of idle time, whether or not it is shown. */
  void addUse(Pool pool, double credits) {
    used.merge(pool, credits, Double::sum);
  }

  /**
   * @param withIdle whether to keep the idle time of warehouses that nobody used
   */
  Map<Payer, Amount> close(boolean withIdle) {
    Map<Pool, Double> idlePerCredit = new HashMap<>();
    idleTimes.forEach(
        (idle, credits) -> {
          double use = used.getOrDefault(idle.pool(), 0.0);
          if (use > 0) {
            idlePerCredit.put(idle.pool(), credits / use);
          } else if (withIdle && credits > 0) {
            amounts.merge(idle.payer(), Amount.ofIdle(credits), Amount::plus);
          }
        });
    uses.forEach(
        (use, credits) -> {
          double share = credits * idlePerCredit.getOrDefault(use.pool(), 0.0);
          amounts.merge(use.payer(), Amount.ofIdle(share), Amount::plus);
        });
    return amounts;
  }
}
