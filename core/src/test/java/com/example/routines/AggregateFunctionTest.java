package com.example.routines;

import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.types.DataTypes.DoubleType;
import static dev.snowtag.core.types.DataTypes.VariantType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.pipelines.OnEmulator;
import dev.snowtag.core.AggregateFunction;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import dev.snowtag.core.types.Variant;
import dev.snowtag.core.udaf.JavaUDAF1;
import dev.snowtag.core.udaf.JavaUDAF2;
import org.junit.jupiter.api.Test;

class AggregateFunctionTest extends OnEmulator {
  /** The mean of values, each with a weight. */
  static final class WeightedMean implements JavaUDAF2<double[], Double, Double, Long> {
    private static final long serialVersionUID = 1;

    @Override
    public double[] initialize() {
      return new double[2];
    }

    @Override
    public double[] accumulate(double[] state, Double value, Long weight) {
      return value == null
          ? state
          : merge(state, new double[] {value * weight, weight.doubleValue()});
    }

    @Override
    public double[] merge(double[] one, double[] other) {
      return new double[] {one[0] + other[0], one[1] + other[1]};
    }

    @Override
    public Double terminate(double[] state) {
      return state[1] == 0 ? null : state[0] / state[1];
    }

    @Override
    public DataType outputType() {
      return DoubleType;
    }
  }

  static final class Unsendable implements JavaUDAF1<Object, Variant, Object> {
    private static final long serialVersionUID = 1;

    @Override
    public Object initialize() {
      return new Object();
    }

    @Override
    public Object accumulate(Object state, Object value) {
      return state;
    }

    @Override
    public Object merge(Object one, Object other) {
      return one;
    }

    @Override
    public Variant terminate(Object state) {
      return new Variant(1);
    }

    @Override
    public StructType inputSchema() {
      return StructType.create(new StructField("v", DoubleType));
    }

    @Override
    public DataType outputType() {
      return VariantType;
    }
  }

  private DataFrame sales() {
    return session.sql(
        "select * from values ('a', 1.0, 1), ('a', 4.0, 2), ('b', null, 1) t (shop, price, qty)");
  }

  @Test
  void aggregatesGroupsOrAllRows() {
    DataFrame sales = sales();
    AggregateFunction mean = session.udaf().registerTemporary(new WeightedMean());
    DataFrame prices = sales.groupBy("shop").agg(mean.apply(col("price"), col("qty")).as("price"));

    assertThat(rows(prices)).containsExactlyInAnyOrder("a,3.0", "b,null");
    assertThat(rows(sales.select(mean.apply(col("price"), col("qty"))))).containsExactly("3.0");
  }

  @Test
  void namedAndPermanentOnesCanBeCalledFromSql() {
    run("create stage jars");
    session.udaf().registerTemporary("mean_now", new WeightedMean());
    session.udaf().registerPermanent("mean_ever", new WeightedMean(), "@jars");

    assertThat(rows(session.sql("select mean_now(2, 1), mean_ever(5, 1)")))
        .containsExactly("2.0,5.0");
  }

  @Test
  void aStateThatCannotTravelIsNamed() {
    AggregateFunction broken = session.udaf().registerTemporary(new Unsendable());

    assertThatThrownBy(() -> sales().agg(broken.apply(col("price"))).collect())
        .hasMessageContaining("java.lang.Object must implement Serializable");
  }
}
