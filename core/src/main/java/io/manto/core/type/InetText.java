package io.manto.core.type;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads IP addresses. Unlike Cassandra it never looks up a host name, so a statement cannot cause a DNS query. */
final class InetText {
    private static final Pattern VERSION_4 = Pattern.compile("\\d{1,10}(\\.\\d{1,10}){0,3}");
    private static final Pattern VERSION_6 = Pattern.compile("\\[?([\\p{XDigit}:.]{2,45})(%\\w+)?]?");

    private InetText() {}

    /** Throws {@link IllegalArgumentException} for anything but an address. */
    static byte[] parse(String text) {
        if (VERSION_4.matcher(text).matches()) {
            return parseVersion4(Splitter.on('.').splitToList(text));
        }
        Matcher matcher = VERSION_6.matcher(text);
        if (!matcher.matches()) {
            throw new IllegalArgumentException(text);
        }
        return InetAddresses.forString(matcher.group(1)).getAddress();
    }

    /** The last part fills all the bytes that remain, so 10.1 is 10.0.0.1. */
    private static byte[] parseVersion4(List<String> parts) {
        long address = 0;
        for (int i = 0; i < parts.size(); i++) {
            int bits = i == parts.size() - 1 ? Integer.SIZE - i * Byte.SIZE : Byte.SIZE;
            long part = Long.parseLong(parts.get(i));
            if (part >> bits != 0) {
                throw new IllegalArgumentException(parts.get(i));
            }
            address = address << bits | part;
        }
        return Values.ofInt((int) address);
    }
}
