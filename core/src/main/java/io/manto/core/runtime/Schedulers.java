package io.manto.core.runtime;

/** The source of every thread that Manto's logic runs on. */
public interface Schedulers {
    /** A new scheduler. The name is that of its thread, if it has one. */
    Scheduler create(String name);
}
