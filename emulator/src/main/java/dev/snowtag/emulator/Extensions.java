package dev.snowtag.emulator;

import dev.snowtag.emulator.internal.commands.CompoundCommands;
import dev.snowtag.emulator.internal.commands.DatabaseCommands;
import dev.snowtag.emulator.internal.commands.Described;
import dev.snowtag.emulator.internal.commands.GetDdl;
import dev.snowtag.emulator.internal.commands.ParameterCommands;
import dev.snowtag.emulator.internal.commands.SessionCommands;
import dev.snowtag.emulator.internal.commands.ShowLocks;
import dev.snowtag.emulator.internal.commands.SqlCommands;
import dev.snowtag.emulator.internal.commands.StageCommands;
import dev.snowtag.emulator.internal.commands.StageDefinitions;
import dev.snowtag.emulator.internal.commands.StagedScripts;
import dev.snowtag.emulator.internal.commands.SystemFunctions;
import dev.snowtag.emulator.internal.commands.WarehouseCommands;
import dev.snowtag.emulator.internal.definitions.Definitions;
import dev.snowtag.emulator.internal.definitions.Governance;
import dev.snowtag.emulator.internal.definitions.GrantListings;
import dev.snowtag.emulator.internal.definitions.Grants;
import dev.snowtag.emulator.internal.definitions.KeptItems;
import dev.snowtag.emulator.internal.definitions.Pipes;
import dev.snowtag.emulator.internal.definitions.References;
import dev.snowtag.emulator.internal.definitions.Streams;
import dev.snowtag.emulator.internal.definitions.TaskValues;
import dev.snowtag.emulator.internal.definitions.Tasks;
import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Extension;
import dev.snowtag.emulator.internal.files.DirectoryTables;
import dev.snowtag.emulator.internal.files.FileCommands;
import dev.snowtag.emulator.internal.history.QueryHistory;
import dev.snowtag.emulator.internal.listing.CatalogItems;
import dev.snowtag.emulator.internal.listing.Listings;
import dev.snowtag.emulator.internal.routine.Routines;
import java.util.List;

/** The statements, functions and views that an emulator knows. */
final class Extensions {
  private Extensions() {}

  /** The first to answer wins, and the last three take or refuse whatever is left. */
  static List<Extension> inOrder(Account account, QueryHistory history) {
    Streams streams = new Streams(account);
    TaskValues taskValues = new TaskValues();
    Grants grants = new Grants();
    return List.of(
        new CompoundCommands(),
        new StagedScripts(),
        history,
        new SessionCommands(),
        new ParameterCommands(),
        grants,
        new GrantListings(grants),
        new Governance(),
        new References(),
        new Pipes(),
        new Definitions(streams),
        new KeptItems(),
        streams,
        new Tasks(taskValues),
        taskValues,
        new DatabaseCommands(),
        new WarehouseCommands(),
        new DirectoryTables(),
        new StageDefinitions(),
        new StageCommands(),
        new SystemFunctions(),
        new FileCommands(account),
        new Routines(account),
        new ShowLocks(),
        new GetDdl(),
        new CatalogItems(),
        new Listings(),
        new Described(),
        new SqlCommands());
  }
}
