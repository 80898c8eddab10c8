package io.manto.gateway.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ArrivingBytesTest {
    private final AtomicInteger asked = new AtomicInteger();
    private final Arrivals<String> arrivals = new Arrivals<>(asked::incrementAndGet);
    private final InputStream bytes = new ArrivingBytes<>(ByteBuffer.allocate(0), arrivals, UTF_8::encode);

    @Test
    void itAsksForMoreOnlyAsItReads() throws IOException {
        arrivals.add("ab");
        arrivals.add("cd");
        assertThat(asked).hasValue(0);
        assertThat(bytes.readNBytes(2)).asString().isEqualTo("ab");
        assertThat(asked).hasValue(1);
    }

    @Test
    void aStreamThatIsCutOffHasNoEnd() throws IOException {
        arrivals.add("1,23");
        assertThat(bytes.readNBytes(4)).hasSize(4);
        arrivals.cutOff();
        assertThatThrownBy(bytes::read).hasMessageContaining("cut off");
    }

    @Test
    void aClientThatLeavesAfterSendingAllLosesNothing() throws IOException {
        arrivals.add("1,234");
        arrivals.end();
        arrivals.cutOff();
        assertThat(bytes.readAllBytes()).asString().isEqualTo("1,234");
    }
}
