package io.manto.core.command;

/** A derived write and its mark: the sequence of what caused it in the stream, and which of its writes this is. */
public record Parcel(long sequence, int ordinal, DerivedWrite write) {}
