package dev.snowtag.tagging.limits;

import dev.snowtag.tagging.stack.Heap;
import dev.snowtag.tags.internal.format.CallPath;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What all the rules ask of one key. A job's values repeat, so each one's answer is remembered, and
 * a statement costs the same under a hundred rules as under one.
 */
final class KeyConditions {
  private static final int BYTES_PER_ANSWER = 200;

  final String key;

  private final List<Rule> rules;
  private final BitSet indifferent = new BitSet();
  private final Map<String, BitSet> answers = new ConcurrentHashMap<>();
  private final AtomicLong bytes = new AtomicLong();
  private final long maxBytes;

  KeyConditions(String key, List<Rule> rules, int keysInAll) {
    this.key = key;
    this.rules = rules;
    maxBytes = Heap.share(256) / keysInAll;
    for (int i = 0; i < rules.size(); i++) {
      indifferent.set(i, !rules.get(i).conditions.containsKey(key));
    }
  }

  /** The places of the rules that this value does not rule out. It is not to be changed. */
  BitSet allowedBy(@Nullable String value) {
    if (value == null) {
      return indifferent;
    }
    BitSet allowed = answers.get(value);
    if (allowed == null) {
      allowed = test(key.equals(Rule.METHOD) ? methodsOf(value) : Collections.singletonList(value));
      if (bytes.addAndGet(BYTES_PER_ANSWER + 2L * value.length()) > maxBytes) {
        bytes.set(0);
        answers.clear();
      }
      answers.put(value, allowed);
    }
    return allowed;
  }

  private BitSet test(List<String> values) {
    BitSet allowed = new BitSet();
    allowed.or(indifferent);
    for (int i = 0; i < rules.size(); i++) {
      Glob condition = rules.get(i).conditions.get(key);
      for (int at = 0; condition != null && at < values.size() && !allowed.get(i); at++) {
        allowed.set(i, condition.fits(values.get(at)));
      }
    }
    return allowed;
  }

  /** Each frame without its line, and with it, since that is how the CLI shows a site. */
  private static List<String> methodsOf(String path) {
    List<String> methods = new ArrayList<>();
    for (String frame : CallPath.read(path)) {
      int colon = frame.lastIndexOf(':');
      methods.add(frame);
      if (colon > 0) {
        methods.add(frame.substring(0, colon));
      }
    }
    return methods;
  }
}
