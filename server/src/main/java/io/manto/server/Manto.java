package io.manto.server;

import io.manto.server.command.MantoCommand;
import io.manto.server.local.Launcher;
import io.quarkus.runtime.annotations.QuarkusMain;

/** The {@code manto} command. Quarkus boots only when a subcommand asks for it. */
@QuarkusMain
public final class Manto {
    private Manto() {}

    public static void main(String[] arguments) {
        Launcher.exitWithParent();
        System.exit(MantoCommand.commandLine().execute(arguments));
    }
}
