package io.manto.server.local;

import io.manto.server.config.StartupException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Starts the {@code manto} command as a child that lives no longer than this process, however that ends.
 *
 * @param environment what the script needs to find the application
 */
public record Launcher(Path script, Map<String, String> environment) {
    private static final String SCRIPT_PROPERTY = "manto.launcher";
    private static final String CHILD_VARIABLE = "MANTO_CHILD";
    private static final String LIBRARY_VARIABLE = "MANTO_LIB";

    public static Launcher ofThisProcess() {
        String script = System.getProperty(SCRIPT_PROPERTY);
        if (script == null) {
            throw new StartupException("Start this command with the script bin/manto, which it needs for its children");
        }
        return new Launcher(Path.of(script), Map.of());
    }

    /** In a child, watches the pipe from the parent, which closes even if the parent is killed. */
    public static void exitWithParent() {
        if (System.getenv(CHILD_VARIABLE) == null) {
            return;
        }
        Thread watcher = new Thread(Launcher::haltAtEndOfInput, "manto-parent");
        watcher.setDaemon(true);
        watcher.start();
    }

    ProcessBuilder command(List<String> arguments, Map<String, String> settings, String javaOptions) {
        // Ctrl-C reaches every process of the terminal. The children ignore it, so that the brokers can stop last.
        List<String> command = new ArrayList<>(List.of("sh", "-c", "trap '' INT; exec \"$@\"", "sh"));
        command.add(script.toAbsolutePath().toString());
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        Map<String, String> variables = builder.environment();
        variables.keySet().removeIf(name -> name.startsWith("MANTO_") && !name.equals(LIBRARY_VARIABLE));
        variables.putAll(environment);
        variables.putAll(settings);
        variables.put(CHILD_VARIABLE, "true");
        variables.put("JAVA_HOME", System.getProperty("java.home"));
        variables.put("JAVA_OPTS", javaOptions);
        return builder;
    }

    private static void haltAtEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException broken) {
            // The parent is gone either way.
        }
        Runtime.getRuntime().halt(1);
    }
}
