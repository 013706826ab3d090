package dev.snowtag.cli.source.files;

import dev.snowtag.cli.source.WarehouseSize;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What an export does not say itself.
 *
 * @param zone for timestamps that have none
 * @param dateOrder null to learn it from the file
 * @param warehouseSize for a file that has no column for it
 */
public record ExportOptions(
    ZoneId zone, @Nullable DateOrder dateOrder, @Nullable WarehouseSize warehouseSize) {}
