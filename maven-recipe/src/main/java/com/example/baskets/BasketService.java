package com.example.baskets;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** A service that keeps the items of shopping baskets in Snowflake. */
@SpringBootApplication
public class BasketService {
  public static void main(String[] arguments) {
    SpringApplication.run(BasketService.class, arguments);
  }
}
