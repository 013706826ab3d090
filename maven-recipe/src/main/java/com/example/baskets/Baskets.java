package com.example.baskets;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class Baskets {
  private final Items items;

  Baskets(Items items) {
    this.items = items;
  }

  @PostMapping("/baskets/{id}/items")
  void add(@PathVariable("id") long basket, @RequestParam("cents") long cents) {
    Item item = new Item();
    item.basket = basket;
    item.cents = cents;
    items.save(item);
  }

  @GetMapping("/totals")
  Map<Long, Long> totals(@RequestParam("baskets") List<Long> baskets) {
    Map<Long, Long> totals = new TreeMap<>();
    for (Item item : items.findByBasketIn(baskets)) {
      totals.merge(item.basket, item.cents, Long::sum);
    }
    return totals;
  }
}
