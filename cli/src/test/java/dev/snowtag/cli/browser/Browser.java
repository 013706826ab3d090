package dev.snowtag.cli.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A browser, used as a reader would: with real clicks, taps and key presses. Tests share one. An
 * element is named by a selector and a text: it is the first visible match that shows the text.
 */
public final class Browser {
  /** Where an element is in the window. */
  public record Box(double left, double top, double width, double height) {}

  /** Scripts may call these. */
  private static final String HELPERS =
      """
      const all = selector => [...document.querySelectorAll(selector)]
          .filter(node => (node.closest('select') ?? node).checkVisibility());
      const find = (selector, text = '') => {
        const found = all(selector).find(node => node.textContent.includes(text));
        if (found) return found;
        throw new Error(`No ${selector} has ${text}: ${all(selector).map(node => node.textContent)}`);
      };
      const settled = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
      """;

  private static final Object PRESS = Map.of("type", "pointerDown", "button", 0);
  private static final Object RELEASE = Map.of("type", "pointerUp", "button", 0);

  private static Browser shared;

  private final Bidi bidi;
  private final String tab;
  private Screen screen;

  private Browser(Bidi bidi) {
    this.bidi = bidi;
    tab = bidi.send("browsingContext.create", Map.of("type", "tab")).get("context").asText();
    bidi.send("session.subscribe", Map.of("events", List.of("log.entryAdded")));
  }

  public static synchronized Browser shared() {
    if (shared == null) {
      try {
        shared = new Browser(Launcher.start(System.getProperty("test.browser")));
      } catch (IOException | InterruptedException e) {
        throw new AssertionError("See \"Working on the page\" in docs/report.md", e);
      }
    }
    return shared;
  }

  /** Loads a report afresh. */
  public Browser open(Path page, String fragment, Screen wanted) {
    navigate("about:blank");
    screen = wanted;
    bidi.send(
        "browsingContext.setViewport",
        Map.of("context", tab, "viewport", Map.of("width", screen.width, "height", screen.height)));
    return visit(page.toUri() + fragment);
  }

  private void navigate(String address) {
    bidi.send(
        "browsingContext.navigate", Map.of("context", tab, "url", address, "wait", "complete"));
  }

  public Browser visit(String address) {
    navigate(address);
    return drawn();
  }

  /** As if the fragment were typed into the address bar of this tab. */
  public Browser goTo(String fragment) {
    run("location.hash = given[0]; await settled()", fragment);
    return this;
  }

  private Browser drawn() {
    while (run("await settled(); return document.body?.matches('.loading') ?? true").asBoolean()) {
      assertThat(errors()).isEmpty();
      assertThat(measure("performance.now()")).as("milliseconds of loading").isLessThan(60_000);
    }
    run("document.documentElement.style.colorScheme = given[0]", screen.colours);
    assertThat(errors()).isEmpty();
    return this;
  }

  /** The errors that the page has logged since the last call. */
  public List<String> errors() {
    List<JsonNode> events = List.copyOf(bidi.events);
    bidi.events.removeAll(events);
    return events.stream()
        .filter(entry -> entry.path("level").asText().equals("error"))
        .map(entry -> entry.path("text").asText() + entry.at("/stackTrace/callFrames/0"))
        .toList();
  }

  public String address() {
    return run("return location.href").asText();
  }

  public Browser reload() {
    bidi.send("browsingContext.reload", Map.of("context", tab, "wait", "complete"));
    return drawn();
  }

  /** Back to an earlier view of this page. */
  public Browser back() {
    run(
        "await new Promise(done => { addEventListener('popstate', done); history.back(); }); await settled()");
    return this;
  }

  public Browser leaveAndReturn() {
    String here = address();
    navigate("about:blank");
    bidi.send("browsingContext.traverseHistory", Map.of("context", tab, "delta", -1));
    // Chromium answers before the page is there.
    for (int tries = 0; tries < 1000; tries++) {
      JsonNode tree = bidi.send("browsingContext.getTree", Map.of("root", tab));
      if (tree.at("/contexts/0/url").asText().equals(here)) {
        break;
      }
    }
    return drawn();
  }

  /** Runs the body of an async function, which has its arguments in {@code given}. */
  public JsonNode run(String script, Object... arguments) {
    String expression =
        "(async given => { %s\n%s\n })(%s).then(value => JSON.stringify(value ?? null))"
            .formatted(HELPERS, script, Bidi.json(arguments));
    JsonNode result = evaluate(expression);
    return Bidi.parse(result.at("/result/value").asText());
  }

  private JsonNode evaluate(String expression) {
    JsonNode result =
        bidi.send(
            "script.evaluate",
            Map.of(
                "expression", expression, "target", Map.of("context", tab), "awaitPromise", true));
    if (result.has("exceptionDetails")) {
      throw new AssertionError(result.at("/exceptionDetails/text").asText() + errors());
    }
    return result;
  }

  public double measure(String expression) {
    return run("return " + expression).asDouble();
  }

  public List<String> strings(String script, Object... arguments) {
    List<String> strings = new ArrayList<>();
    run(script, arguments).forEach(each -> strings.add(each.asText()));
    return strings;
  }

  /** The text that each visible match shows, with white space as single spaces. */
  public List<String> texts(String selector) {
    return strings(
        "return all(given[0]).map(node => (node.text ?? node.innerText).replace(/\\s+/g, ' ').trim())",
        selector);
  }

  public String text(String selector) {
    return String.join(" ", texts(selector));
  }

  public String value(String field) {
    return run("return find(...given).value", field).asText();
  }

  public Box box(String selector, String text) {
    JsonNode box = run("return find(...given).getBoundingClientRect()", selector, text);
    return new Box(
        box.get("left").asDouble(),
        box.get("top").asDouble(),
        box.get("width").asDouble(),
        box.get("height").asDouble());
  }

  /** Scrolls an element to the middle of the window. */
  public Box scrollTo(String selector, String text) {
    run("find(...given).scrollIntoView({ block: 'center' }); await settled()", selector, text);
    return box(selector, text);
  }

  /** A move to a share of the box's width, at half its height. */
  private static Object moveTo(Box box, double share) {
    return Map.of(
        "type", "pointerMove",
        "x", Math.round(box.left + share * box.width),
        "y", Math.round(box.top + box.height / 2));
  }

  private Browser act(String device, Object... actions) {
    Map<String, ?> source =
        device.equals("key")
            ? Map.of("type", "key", "id", device, "actions", actions)
            : Map.of(
                "type",
                "pointer",
                "id",
                device,
                "parameters",
                Map.of("pointerType", device),
                "actions",
                actions);
    bidi.send("input.performActions", Map.of("context", tab, "actions", List.of(source)));
    // So that the next click is not taken for the second half of a double one.
    bidi.send("input.releaseActions", Map.of("context", tab));
    run("await settled()");
    return this;
  }

  public Browser hover(String selector, String text) {
    return act("mouse", moveTo(scrollTo(selector, text), 0.5));
  }

  public Browser click(String selector, String text) {
    return clickAt(selector, text, 0.5);
  }

  public Browser clickAt(String selector, String text, double share) {
    return act("mouse", moveTo(scrollTo(selector, text), share), PRESS, RELEASE);
  }

  public Browser doubleClick(String selector, String text) {
    return act("mouse", moveTo(scrollTo(selector, text), 0.5), PRESS, RELEASE, PRESS, RELEASE);
  }

  public Browser tap(String selector, String text) {
    return act("touch", moveTo(scrollTo(selector, text), 0.5), PRESS, RELEASE);
  }

  /** Drags between two shares of an element's width. */
  public Browser drag(String selector, String text, double from, double to) {
    Box box = scrollTo(selector, text);
    return act(
        "mouse", moveTo(box, from), PRESS, moveTo(box, (from + to) / 2), moveTo(box, to), RELEASE);
  }

  /** An open list is not part of the page, so this does what a click in it would. */
  public Browser choose(String list, String option) {
    assertThat(texts(list + " option")).contains(option);
    run(
        """
        const list = find(given[0]);
        list.focus();
        list.selectedIndex = [...list.options].findIndex(each => each.text === given[1]);
        list.dispatchEvent(new Event('change'));
        """,
        list,
        option);
    return this;
  }

  /** Puts the focus on an element, as if by enough presses of Tab. */
  public Browser focus(String selector, String text) {
    run("find(...given).focus()", selector, text);
    return this;
  }

  private static Object key(String type, String key) {
    return Map.of("type", type, "value", key);
  }

  public Browser press(String... keys) {
    return act(
        "key",
        String.join("", keys)
            .codePoints()
            .mapToObj(Character::toString)
            .flatMap(key -> Stream.of(key("keyDown", key), key("keyUp", key)))
            .toArray());
  }

  public Browser pressWith(String modifier, String key) {
    return act(
        "key",
        key("keyDown", modifier),
        key("keyDown", key),
        key("keyUp", key),
        key("keyUp", modifier));
  }

  /** Types over what a field has. */
  public Browser type(String field, String... keys) {
    return focus(field, "").pressWith(Keys.CONTROL, "a").press(keys);
  }

  /** What is on the clipboard, found by pasting it. */
  public String pasted() {
    run(
        "document.body.appendChild(document.createElement('textarea')).focus({ preventScroll: true })");
    pressWith(Keys.CONTROL, "v");
    return run("const field = find('textarea'); field.remove(); return field.value").asText();
  }

  /** The name of the focused element, which must be on the screen and not under the bar. */
  public String focused() {
    return run("""
            const node = document.activeElement;
            const { top, bottom } = node.getBoundingClientRect();
            const floor = node.closest('main') ? find('#bar').getBoundingClientRect().bottom : 0;
            if (node === document.body) throw new Error('Nothing has the focus');
            if (top < floor || bottom > innerHeight) throw new Error(`Out of sight: ${node.outerHTML}`);
            return node.ariaLabel ?? node.innerText;
            """)
        .asText();
  }

  /** What axe finds wrong with the page as it stands, at any level of impact. */
  public List<String> accessibilityFaults() throws IOException {
    try (InputStream axe = Browser.class.getResourceAsStream("/axe.min.js")) {
      evaluate(new String(axe.readAllBytes(), UTF_8) + "\n;0");
    }
    return strings(
        """
        const { violations } = await axe.run({ resultTypes: ['violations'], preload: false });
        return violations.map(rule => `${rule.id}: ${rule.nodes.map(node => node.html)}`);
        """);
  }

  /** The whole page, as a PNG. */
  public byte[] screenshot() {
    Map<String, ?> whole = Map.of("context", tab, "origin", "document");
    return Base64.getDecoder()
        .decode(bidi.send("browsingContext.captureScreenshot", whole).get("data").asText());
  }
}
