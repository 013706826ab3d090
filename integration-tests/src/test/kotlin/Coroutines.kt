package com.example.kotlinjob

import com.example.jobs.Snowflake
import dev.snowtag.tags.Tag
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.CoroutineStart
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.asContextElement
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.delay
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withContext
import kotlinx.coroutines.yield

fun tag(name: String) = Tag.open(name).use { Tag.scopes().asContextElement() }

/** Each query selects the scope that it must have. */
object Coroutines {
    private val connection = Snowflake.connect()

    private fun expect(scope: String) {
        connection.createStatement().use { it.execute("select '$scope'") }
    }

    @JvmStatic
    fun main(args: Array<String>) {
        connection.use {
            runBlocking { neighbours() }
            runBlocking { guests() }
            Tag.open("job").use { runBlocking { carried() } }
            expect("")
        }
    }

    private suspend fun neighbours() = coroutineScope {
        for (start in listOf(CoroutineStart.DEFAULT, CoroutineStart.UNDISPATCHED)) {
            val opener = launch(start = start) {
                Tag.open("mine").use {
                    expect("mine")
                    sequence { yield(expect("mine")) }.toList()
                    delay(20)
                }
            }
            expect("")
            launch { expect("") }.join()
            opener.join()
        }
    }

    private suspend fun guests() = coroutineScope {
        val signal = CompletableDeferred<Unit>()
        launch(Dispatchers.Unconfined) {
            signal.await()
            expect("")
        }
        Tag.open("host").use {
            signal.complete(Unit)
            expect("host")
        }
    }

    private suspend fun carried() = coroutineScope {
        for (name in listOf("a", "b")) {
            launch {
                withContext(tag(name)) {
                    yield()
                    expect("job/$name")
                    withContext(Dispatchers.IO) { expect("job/$name") }
                    withContext(tag("inner")) {
                        coroutineScope { delay(1) }
                        expect("job/$name/inner")
                    }
                    expect("job/$name")
                }
                expect("job")
            }
        }
        yield()
        expect("job")
    }
}
