package io.manto.core.service;

import io.manto.core.command.OutboxEntry;
import java.util.List;

/**
 * The next entries of one feed.
 *
 * @param trimmed everything up to and with this sequence is known to be delivered
 * @param newest the last sequence that the feed has handed out
 */
public record OutboxPage(long trimmed, long newest, List<OutboxEntry> entries) {}
