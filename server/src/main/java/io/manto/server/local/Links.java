package io.manto.server.local;

/** How the processes reach each other, so that a test can come between them. */
public interface Links {
    Links DIRECT = (name, port) -> port;

    /** The port to dial for the one that the named process listens on. */
    int reach(String name, int port);
}
