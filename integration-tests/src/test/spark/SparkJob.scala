package com.example.spark

import com.example.jobs.Snowflake
import java.util.Properties
import org.apache.spark.sql.SparkSession

/** Reads a table through Spark's JDBC source in four partitions, and writes from its own closure. */
object SparkJob {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().appName("orders").getOrCreate()
    println(spark.sparkContext.applicationId)
    spark.sparkContext.setJobGroup("load", "select secret")
    val url = Snowflake.url()
    val options = new Properties()
    options.setProperty("driver", "net.snowflake.client.api.driver.SnowflakeDriver")
    val orders = spark.read.jdbc(url, "orders", "ID", 0, 100, 4, options)
    println("orders " + orders.collect().length)
    spark.sparkContext.setJobGroup("audit", "")
    audit(spark, url)
    spark.stop()
  }

  def audit(spark: SparkSession, url: String): Unit =
    spark.sparkContext.parallelize(1 to 4, 4).foreach { _ =>
      val connection = Snowflake.connect(url, new Properties())
      try connection.createStatement().execute("select 'audit'")
      finally connection.close()
    }
}
