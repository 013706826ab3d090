package com.example

import com.example.jobs.Snowflake
import groovy.sql.Sql
import groovy.transform.CompileStatic

trait Audited {
  void audit(Sql sql) { sql.execute("select 'com.example.Audited.audit'") }
}

class Orders implements Audited {
  void load_all(Sql sql) {
    [1].each { [2].each { sql.execute("select 'com.example.Orders.load_all'") } }
  }

  @CompileStatic
  void check(Sql sql) {
    Runnable task = () -> sql.execute("select 'com.example.Orders.check'")
    task.run()
  }
}

def sql = new Sql(Snowflake.connect())
new Orders().with { load_all(sql); check(sql); audit(sql) }
sql.execute("select 'com.example.Callers.run'")
