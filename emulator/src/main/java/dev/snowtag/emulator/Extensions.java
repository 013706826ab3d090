package dev.snowtag.emulator;

import dev.snowtag.emulator.internal.commands.CompoundCommands;
import dev.snowtag.emulator.internal.commands.DatabaseCommands;
import dev.snowtag.emulator.internal.commands.GovernanceCommands;
import dev.snowtag.emulator.internal.commands.InformationSchema;
import dev.snowtag.emulator.internal.commands.ParameterCommands;
import dev.snowtag.emulator.internal.commands.SessionCommands;
import dev.snowtag.emulator.internal.commands.ShowCommands;
import dev.snowtag.emulator.internal.commands.ShowLocks;
import dev.snowtag.emulator.internal.commands.SqlCommands;
import dev.snowtag.emulator.internal.commands.StageCommands;
import dev.snowtag.emulator.internal.commands.SystemFunctions;
import dev.snowtag.emulator.internal.commands.WarehouseCommands;
import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Extension;
import dev.snowtag.emulator.internal.files.FileCommands;
import dev.snowtag.emulator.internal.history.QueryHistory;
import dev.snowtag.emulator.internal.routine.Routines;
import java.util.List;

/** The statements, functions and views that an emulator knows. */
final class Extensions {
  private Extensions() {}

  /** The first to answer wins, and the last three take or refuse whatever is left. */
  static List<Extension> inOrder(Account account, QueryHistory history) {
    return List.of(
        new CompoundCommands(),
        history,
        new SessionCommands(),
        new ParameterCommands(),
        new DatabaseCommands(),
        new GovernanceCommands(),
        new WarehouseCommands(),
        new StageCommands(),
        new SystemFunctions(),
        new FileCommands(account),
        new Routines(),
        new ShowLocks(),
        new InformationSchema(),
        new ShowCommands(),
        new SqlCommands());
  }
}
