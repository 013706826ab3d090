from com.example.jobs import Snowflake

statement = Snowflake.connect().createStatement()


class Orders:
    def load(self):
        statement.execute("select 'callers.load'")


Orders().load()
statement.execute("select 'callers.static'")
