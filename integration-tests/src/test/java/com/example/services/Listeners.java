package com.example.services;

import jakarta.jms.ConnectionFactory;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.SimpleMessageListenerContainer;
import org.springframework.kafka.listener.BatchMessageListener;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.kafka.mock.MockConsumerFactory;
import org.springframework.kafka.support.TopicPartitionOffset;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** Spring's scheduled calls, and its listeners on Kafka's own mock and on a broker in the JVM. */
@EnableScheduling
public class Listeners {
  private static final Map<String, AtomicInteger> ROUNDS = new ConcurrentHashMap<>();
  private static final Semaphore DONE = new Semaphore(0);

  static void run() throws Exception {
    new AnnotationConfigApplicationContext(Listeners.class);
    kafka("orders", (MessageListener<String, String>) record -> work("kafka"));
    kafka("refunds", (BatchMessageListener<String, String>) records -> work("kafka batch"));
    jms();
    if (!DONE.tryAcquire(8, 2, TimeUnit.MINUTES)) {
      throw new AssertionError(ROUNDS);
    }
  }

  @Scheduled(fixedDelay = 50)
  public void refresh() {
    work("scheduled");
  }

  private static void work(String word) {
    if (ROUNDS.computeIfAbsent(word, key -> new AtomicInteger()).incrementAndGet() <= 2) {
      ServicesJob.twice(word);
      DONE.release();
    }
  }

  private static void kafka(String topic, Object listener) {
    TopicPartition partition = new TopicPartition(topic, 0);
    MockConsumer<String, String> consumer = new MockConsumer<>("earliest");
    consumer.updateBeginningOffsets(Map.of(partition, 0L));
    for (long offset : new long[] {0, 1}) {
      consumer.schedulePollTask(
          () -> consumer.addRecord(new ConsumerRecord<>(topic, 0, offset, "key", "value")));
    }
    // The mock never waits for records, so the container would spin.
    ContainerProperties properties = new ContainerProperties(new TopicPartitionOffset(topic, 0));
    properties.setIdleBetweenPolls(50);
    properties.setGroupId("billing");
    properties.setMessageListener(listener);
    new KafkaMessageListenerContainer<>(new MockConsumerFactory<>(() -> consumer), properties)
        .start();
  }

  private static void jms() {
    ConnectionFactory broker =
        new ActiveMQConnectionFactory("vm://localhost?broker.persistent=false&broker.useJmx=false");
    SimpleMessageListenerContainer container = new SimpleMessageListenerContainer();
    container.setConnectionFactory(broker);
    container.setDestinationName("invoices");
    container.setMessageListener((jakarta.jms.MessageListener) message -> work("jms"));
    container.afterPropertiesSet();
    container.start();
    for (int round = 0; round < 2; round++) {
      new JmsTemplate(broker).convertAndSend("invoices", "due");
    }
  }
}
