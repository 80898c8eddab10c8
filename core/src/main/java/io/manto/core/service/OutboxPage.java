package io.manto.core.service;

import io.manto.core.command.OutboxEntry;
import java.util.List;

/** Everything up to and with the sequence {@code trimmed} is known to be delivered. */
public record OutboxPage(long trimmed, List<OutboxEntry> entries) {}
