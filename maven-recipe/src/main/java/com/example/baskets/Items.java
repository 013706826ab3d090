package com.example.baskets;

import java.util.List;
import org.springframework.data.repository.CrudRepository;

interface Items extends CrudRepository<Item, String> {
  List<Item> findByBasketIn(List<Long> baskets);
}
