package io.manto.server.command;

import io.manto.server.config.ConfiguredDefaults;
import io.manto.server.config.ServeOptions;
import io.manto.server.http.HttpApplication;
import io.manto.server.instance.Instance;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code manto serve}. */
@Command(
        name = "serve",
        description = "Run the database until Ctrl-C.",
        footer = "%nEach option is also a setting: --cql-port is manto.cql-port and MANTO_CQL_PORT.%n"
                + "A port of 0 takes any free one.",
        defaultValueProvider = ConfiguredDefaults.class)
final class ServeCommand implements Callable<Integer> {
    @Mixin
    private ServeOptions options = new ServeOptions();

    @Override
    public Integer call() {
        try (Instance instance = Instance.start(options.check())) {
            Runtime.getRuntime().addShutdownHook(new Thread(instance::close, "manto-stop"));
            return HttpApplication.serve(instance, () -> System.out.print(Greeting.of(instance)));
        }
    }
}
