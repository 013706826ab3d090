package com.example.baskets;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "items")
class Item {
  /** Made in Java, since Snowflake's driver returns no generated keys. */
  @Id
  @GeneratedValue(strategy = GenerationType.UUID)
  @Nullable String id;

  long basket;
  long cents;
}
