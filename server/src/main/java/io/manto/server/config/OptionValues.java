package io.manto.server.config;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import com.google.common.primitives.Ints;
import io.manto.cluster.membership.Role;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Turns the text of options into values. A wrong one is noted and stood in for, so that a user learns of every problem
 * in one attempt.
 */
final class OptionValues {
    static final Splitter COMMAS = Splitter.on(',').trimResults();

    private final List<String> problems = new ArrayList<>();

    int integer(String option, String text, int lowest, int highest) {
        Integer value = Ints.tryParse(text);
        if (value == null || value < lowest || value > highest) {
            wrong(option, text, "a whole number from " + lowest + " to " + highest);
            return lowest;
        }
        return value;
    }

    /** A port of 0 asks for any free one. */
    int port(String option, String text) {
        int port = integer(option, text, 0, 65_535);
        return port == 0 ? Ports.free() : port;
    }

    boolean flag(String option, String text) {
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            wrong(option, text, "true or false");
        }
        return Boolean.parseBoolean(text);
    }

    Path path(String option, String text) {
        try {
            require(!text.isBlank(), option + " must not be empty");
            return Path.of(text).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            wrong(option, text, "a path");
            return Path.of("");
        }
    }

    String contents(String option, String file) {
        try {
            return Files.readString(path(option, file));
        } catch (IOException e) {
            wrong(option, file, "a readable text file");
            return "";
        }
    }

    InetAddress address(String option, String text) {
        try {
            return InetAddress.getByName(text);
        } catch (UnknownHostException e) {
            wrong(option, text, "an address of this machine");
            return InetAddress.getLoopbackAddress();
        }
    }

    String servers(String option, String text) {
        if (!COMMAS.splitToStream(text).allMatch(OptionValues::isHostAndPort)) {
            wrong(option, text, "a list of HOST:PORT");
        }
        return text;
    }

    /** With a port or without. */
    HostAndPort host(String option, String text) {
        try {
            HostAndPort host = HostAndPort.fromString(text);
            if (InetAddresses.isInetAddress(host.getHost())
                    ? !InetAddresses.forString(host.getHost()).isAnyLocalAddress()
                    : InternetDomainName.isValid(host.getHost())) {
                return host;
            }
        } catch (IllegalArgumentException e) {
            // It is reported below.
        }
        wrong(option, text, "a HOST or HOST:PORT that others can reach");
        return HostAndPort.fromHost("localhost");
    }

    Set<Role> roles(String option, String text) {
        Set<Role> all = EnumSet.allOf(Role.class);
        List<String> names = COMMAS.splitToList(text);
        if (!all.stream().map(Role::toString).toList().containsAll(names)) {
            wrong(option, text, "a list of roles from " + all);
            return all;
        }
        all.removeIf(role -> !names.contains(role.toString()));
        return all;
    }

    void require(boolean condition, String problem) {
        if (!condition) {
            problems.add(problem);
        }
    }

    void throwIfAnyWrong() {
        StartupException.throwIfAny(problems);
    }

    private void wrong(String option, String text, String expected) {
        problems.add("%s must be %s, not '%s'".formatted(option, expected, text));
    }

    private static boolean isHostAndPort(String text) {
        try {
            HostAndPort server = HostAndPort.fromString(text);
            return server.hasPort() && !server.getHost().isEmpty();
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
