package io.manto.server.config;

import com.google.common.base.Suppliers;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Finds an option that is not on the command line where Quarkus would: {@code --cql-port} is the system property
 * {@code manto.cql-port}, the variable {@code MANTO_CQL_PORT}, or a line of {@code config/application.properties}.
 */
public final class ConfiguredDefaults implements IDefaultValueProvider {
    private final Supplier<Config> config = Suppliers.memoize(
            () -> new SmallRyeConfigBuilder().addDefaultSources().build());

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
        if (!(argument instanceof OptionSpec option) || option.usageHelp() || option.versionHelp()) {
            return null;
        }
        String name = "manto." + option.longestName().substring("--".length());
        // picocli expands variables in a default, which would change a password that has a dollar sign.
        return config.get()
                .getOptionalValue(name, String.class)
                .map(value -> value.replace("$", "$$"))
                .orElse(null);
    }
}
