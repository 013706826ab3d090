package dev.snowtag.it.frameworks;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A test whose libraries are large downloads, which the profile {@code hosts} fetches. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "test.hosts", matches = "true", disabledReason = "Needs -Phosts")
@interface WithMoreHosts {}
