package dev.snowtag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/**
 * The Chromium on the PATH, used as a reader would: with real clicks and key presses. Tests share
 * one. Without one they are skipped, or fail under {@code -Dtest.browser=required}.
 */
final class Browser {
  /** A window's size and colours. */
  enum Screen {
    DESKTOP_LIGHT(1280, 900, "light"),
    DESKTOP_DARK(1280, 900, "dark"),
    PHONE_LIGHT(390, 844, "light"),
    PHONE_DARK(390, 844, "dark");

    final int width;
    final int height;
    final String colours;

    Screen(int width, int height, String colours) {
      this.width = width;
      this.height = height;
      this.colours = colours;
    }
  }

  /** It warns that it has no bindings for this version's DevTools, which the tests do not use. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  private static Browser shared;

  private final ChromeDriver driver;

  private Browser(Path chromium, Path chromedriver) {
    SELENIUM.setLevel(Level.SEVERE);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-smooth-scrolling",
                "--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.toFile()).build(),
            options);
    Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
  }

  static synchronized Browser shared() {
    if (shared == null) {
      Optional<Path> chromium = onPath("chromium", "chromium-browser", "google-chrome");
      Optional<Path> chromedriver = onPath("chromedriver");
      boolean present = chromium.isPresent() && chromedriver.isPresent();
      String lack = "The report's browser tests need chromium and chromedriver on the PATH";
      assertThat(present || !"required".equals(System.getProperty("test.browser")))
          .withFailMessage(lack)
          .isTrue();
      assumeTrue(present, lack);
      shared = new Browser(chromium.orElseThrow(), chromedriver.orElseThrow());
    }
    return shared;
  }

  private static Optional<Path> onPath(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** Loads a report afresh. */
  Browser open(Path page, String fragment, Screen screen) {
    driver.get("about:blank");
    use(screen);
    return visit(page.toUri() + fragment);
  }

  Browser visit(String address) {
    driver.get(address);
    return drawn();
  }

  void use(Screen screen) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of(
            "width",
            screen.width,
            "height",
            screen.height,
            "deviceScaleFactor",
            1,
            "mobile",
            screen.width < 600));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of(
            "features", List.of(Map.of("name", "prefers-color-scheme", "value", screen.colours))));
  }

  private Browser drawn() {
    driver.executeAsyncScript(
        """
        const giveUp = performance.now() + 20000;
        const look = () => document.body.matches('.loading') && performance.now() < giveUp
            ? setTimeout(look, 5) : arguments[0]();
        look();
        """);
    assertThat(errors()).isEmpty();
    return this;
  }

  /** What the page has logged since the last call: exceptions, and breaches of its policy. */
  List<String> errors() {
    return driver.manage().logs().get("browser").getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .toList();
  }

  String address() {
    return driver.getCurrentUrl();
  }

  Browser reload() {
    driver.navigate().refresh();
    return drawn();
  }

  Browser back() {
    driver.navigate().back();
    return drawn();
  }

  Browser leaveAndReturn() {
    driver.get("about:blank");
    return back();
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  double measure(String expression) {
    return ((Number) run("return " + expression)).doubleValue();
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** The first visible match that shows this text. */
  WebElement find(String selector, String text) {
    Object found =
        run(
            """
            return [...document.querySelectorAll(arguments[0])]
                .find(node => node.checkVisibility() && node.textContent.includes(arguments[1]));
            """,
            selector,
            text);
    assertThat(found).as("%s with %s among %s", selector, text, texts(selector)).isNotNull();
    return (WebElement) found;
  }

  /** The text that each visible match shows, with white space as single spaces. */
  List<String> texts(String selector) {
    return strings(
        run(
            """
            return [...document.querySelectorAll(arguments[0])]
                .filter(node => (node.closest('select') ?? node).checkVisibility())
                .map(node => node.innerText.replace(/\\s+/g, ' ').trim());
            """,
            selector));
  }

  String text(String selector) {
    return String.join(" ", texts(selector));
  }

  static List<String> strings(Object list) {
    return ((List<?>) list).stream().map(String::valueOf).toList();
  }

  /** The pointer, with this element in the middle of the window. */
  Actions pointAt(WebElement element) {
    run("arguments[0].scrollIntoView({ block: 'center', inline: 'nearest' })", element);
    return new Actions(driver, Duration.ZERO).moveToElement(element);
  }

  Browser click(String selector, String text) {
    pointAt(find(selector, text)).click().perform();
    return this;
  }

  Browser choose(String list, String option) {
    Object found =
        run(
            "return [...arguments[0].options].find(each => each.text === arguments[1])",
            find(list),
            option);
    assertThat(found).as("%s among %s", option, texts(list + " option")).isNotNull();
    ((WebElement) found).click();
    return this;
  }

  /** Puts the focus on an element, as if by enough presses of Tab. */
  Browser focus(String selector, String text) {
    run("arguments[0].focus()", find(selector, text));
    return this;
  }

  Browser press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
    return this;
  }

  Browser pressWith(Keys modifier, CharSequence key) {
    new Actions(driver).keyDown(modifier).sendKeys(key).keyUp(modifier).perform();
    return this;
  }

  Browser search(String text) {
    find("#search").click();
    return pressWith(Keys.CONTROL, "a").press(Keys.BACK_SPACE, text);
  }

  /** The name of the focused element, which must be on the screen and not under the bar. */
  String focused() {
    return (String)
        run(
            """
            const node = document.activeElement;
            const bar = document.getElementById('bar');
            const { top, bottom } = node.getBoundingClientRect();
            const floor = node.closest('main') ? bar.getBoundingClientRect().bottom : 0;
            if (node === document.body) throw new Error('Nothing has the focus');
            if (top < floor || bottom > innerHeight) throw new Error(`Out of sight: ${node.outerHTML}`);
            return node.ariaLabel ?? node.innerText;
            """);
  }

  /** What axe finds wrong with the page as it stands, at any level of impact. */
  List<String> accessibilityFaults() throws IOException {
    if (run("return window.axe === undefined").equals(true)) {
      try (InputStream axe = Browser.class.getResourceAsStream("/axe.min.js")) {
        driver.executeCdpCommand(
            "Runtime.evaluate", Map.of("expression", new String(axe.readAllBytes(), UTF_8)));
      }
    }
    return strings(
        driver.executeAsyncScript(
            """
            axe.run({ resultTypes: ['violations'], preload: false }).then(result => arguments[0](
                result.violations.map(rule => `${rule.id}: ${rule.nodes.map(node => node.html)}`)));
            """));
  }

  byte[] screenshot() {
    return driver.getScreenshotAs(OutputType.BYTES);
  }
}
