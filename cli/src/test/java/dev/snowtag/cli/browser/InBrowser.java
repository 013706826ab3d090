package dev.snowtag.cli.browser;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Tests that need {@code -Dtest.browser=chromium} or {@code firefox}, as {@code -Pbrowsers} gives.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Tag("browser")
@EnabledIfSystemProperty(named = "test.browser", matches = ".+")
public @interface InBrowser {}
