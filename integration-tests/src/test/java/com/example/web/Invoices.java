package com.example.web;

import com.example.tasks.Sql;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class Invoices {
  @GetMapping("/invoices/{id}")
  public String find() {
    Sql.select("controller");
    return "found";
  }
}
