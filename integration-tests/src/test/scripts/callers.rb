STATEMENT = Java::ComExampleJobs::Snowflake.connect.create_statement

class Orders
  def load!
    [1].each { STATEMENT.execute("select 'callers.load!'") }
  end
end

Orders.new.load!
STATEMENT.execute("select 'callers.static'")
