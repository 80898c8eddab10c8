package io.manto.server.command;

import io.quarkus.bootstrap.logging.InitialConfigurator;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jboss.logmanager.formatters.PatternFormatter;
import org.jboss.logmanager.handlers.ConsoleHandler;

/**
 * Logging until Quarkus boots, if it ever does. Left alone, Quarkus would hold back every message of every level until
 * then. Afterwards {@code application.properties} decides.
 */
final class ConsoleLogging {
    private static final String FORMAT = "%d{yyyy-MM-dd HH:mm:ss.SSS} %-5p %c{1}: %s%e%n";
    /** Kafka warns of what it then retries, and Manto reports what fails in the end. */
    private static final List<String> KAFKA = List.of("kafka", "org.apache.kafka", "state.change.logger");
    /** It calls a late heartbeat an error. A busy or sleeping machine causes one, and the next makes up for it. */
    private static final String HEARTBEATS = "org.apache.kafka.controller.ReplicationControlManager";

    private ConsoleLogging() {}

    static void install() {
        Logger.getLogger("").setLevel(Level.WARNING);
        Logger.getLogger("io.manto").setLevel(Level.INFO);
        KAFKA.forEach(name -> Logger.getLogger(name).setLevel(Level.SEVERE));
        Logger.getLogger(HEARTBEATS).setLevel(Level.OFF);
        Handler console = new ConsoleHandler(ConsoleHandler.Target.SYSTEM_ERR, new PatternFormatter(FORMAT));
        InitialConfigurator.DELAYED_HANDLER.setHandlers(new Handler[] {console});
    }
}
