package io.manto.server.shell;

/** What the shell's commands can change. */
final class Settings {
    enum Expand {
        ON,
        OFF,
        AUTO
    }

    Expand expand = Expand.AUTO;
    boolean timing;
    boolean tracing;
}
