package io.manto.core.service;

/** One instance's part of the streams that all live instances of a service carry between them. */
public record Share(int index, int count) {
    public static final Share ALL = new Share(0, 1);
    public static final Share NONE = new Share(-1, 1);

    /** Streams with consecutive numbers go to different instances. */
    public boolean has(int stream) {
        return Math.floorMod(stream, count) == index;
    }
}
