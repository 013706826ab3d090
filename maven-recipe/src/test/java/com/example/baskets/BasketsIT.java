package com.example.baskets;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.webmvc.test.autoconfigure.AutoConfigureMockMvc;
import org.springframework.test.context.jdbc.Sql;
import org.springframework.test.web.servlet.assertj.MockMvcTester;

@SpringBootTest(properties = {"logging.level.root=warn", "spring.main.banner-mode=off"})
@AutoConfigureMockMvc
@Sql(statements = "create or replace table items (id varchar, basket int, cents int)")
class BasketsIT {
  @Autowired private MockMvcTester web;

  @Test
  void addsUpEachBasket() {
    assertThat(web.post().uri("/baskets/1/items?cents=250")).hasStatusOk();
    assertThat(web.post().uri("/baskets/1/items?cents=100")).hasStatusOk();
    assertThat(web.post().uri("/baskets/2/items?cents=999")).hasStatusOk();

    assertThat(web.get().uri("/totals?baskets=1,2,3")).hasBodyTextEqualTo("{\"1\":350,\"2\":999}");
  }
}
