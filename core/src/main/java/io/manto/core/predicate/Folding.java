package io.manto.core.predicate;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.type.Values;
import java.text.Normalizer;
import java.util.Locale;

/** The differences between texts that an index, and so a query through it, ignores. */
public record Folding(boolean ignoreCase, boolean normalize, boolean ascii) {
    public static final Folding NONE = new Folding(false, false, false);

    /** Only for text: the folding of any other type is {@link #NONE}. */
    public byte[] apply(byte[] value) {
        if (!ignoreCase && !normalize && !ascii) {
            return value;
        }
        String text = Values.toText(value);
        if (ignoreCase) {
            text = text.toLowerCase(Locale.ROOT);
        }
        if (normalize) {
            text = Normalizer.normalize(text, Normalizer.Form.NFC);
        }
        return Values.ofText(ascii ? AsciiFolding.apply(text) : text);
    }

    public static Folding read(ByteReader in) {
        return new Folding(in.readBoolean(), in.readBoolean(), in.readBoolean());
    }

    public void write(ByteWriter out) {
        out.writeBoolean(ignoreCase).writeBoolean(normalize).writeBoolean(ascii);
    }
}
