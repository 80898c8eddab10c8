package io.manto.server.command;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.server.backup.BackupCommand;
import io.manto.server.backup.RestoreCommand;
import io.manto.server.config.StartupException;
import io.manto.server.terminal.Printable;
import java.io.PrintWriter;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The list of subcommands, and how their failures reach the user. */
@Command(
        name = "manto",
        description = "A CQL database whose indexes and views are never wrong and never stale.",
        subcommands = {
            ServeCommand.class,
            ShellCommand.class,
            ImportCommand.class,
            ExportCommand.class,
            DemoCommand.class,
            ClusterCommand.class,
            StatusCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            RetireCommand.class,
            BrokerCommand.class
        },
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        versionProvider = MantoCommand.Version.class)
public final class MantoCommand {
    private MantoCommand() {}

    public static CommandLine commandLine() {
        return new CommandLine(new MantoCommand())
                .setUsageHelpLongOptionsMaxWidth(28)
                .setExpandAtFiles(false)
                .setExecutionStrategy(parsed -> {
                    ConsoleLogging.install();
                    return new CommandLine.RunLast().execute(parsed);
                })
                .setParameterExceptionHandler(MantoCommand::reportMisuse)
                .setExecutionExceptionHandler(MantoCommand::reportFailure);
    }

    static String version() {
        return Objects.requireNonNullElse(MantoCommand.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    private static int reportMisuse(ParameterException misuse, String[] arguments) {
        CommandLine command = misuse.getCommandLine();
        PrintWriter err = command.getErr();
        if (arguments.length == 0) {
            command.usage(err);
        } else {
            err.println("manto: " + misuse.getMessage());
            UnmatchedArgumentException.printSuggestions(misuse, err);
            err.printf("See '%s --help'.%n", command.getCommandSpec().qualifiedName());
        }
        return ExitCode.USAGE;
    }

    /** A foreseen failure is a few lines. Anything else is a bug, and gets its stack trace. */
    private static int reportFailure(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        MantoException cause = MantoException.from(failure);
        if (!(failure instanceof StartupException) && cause.code() == ErrorCode.INTERNAL) {
            throw failure;
        }
        String message = failure instanceof StartupException ? failure.getMessage() : cause.getMessage();
        String.valueOf(message).lines().forEach(line -> command.getErr().println("manto: " + Printable.line(line)));
        return ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"manto " + version()};
        }
    }
}
