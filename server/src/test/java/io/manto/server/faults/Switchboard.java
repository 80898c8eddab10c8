package io.manto.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.manto.server.local.Links;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A loopback proxy in front of every broker and service, whose links can be cut. */
final class Switchboard implements Links, AutoCloseable {
    /** A Kafka request begins with its length, kind, version and number, and then the length of its client's id. */
    private static final int KAFKA_HEADER_BYTES = 14;
    /** The ids under which a broker calls the controller, votes and fetches. */
    private static final Pattern BROKER_CLIENT = Pattern.compile("(?:raft-client-|broker-)?(\\d+)(?:-fetcher-\\d+)?");

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<ServerSocket> listeners = ConcurrentHashMap.newKeySet();
    private final Map<Socket, Link> connections = new ConcurrentHashMap<>();
    private final Set<Link> known = ConcurrentHashMap.newKeySet();
    private final Set<Predicate<Link>> cuts = ConcurrentHashMap.newKeySet();
    private final Set<String> unplugged = ConcurrentHashMap.newKeySet();

    /** Only the callers of a broker say who they are. For a service, {@code from} is empty. */
    record Link(String from, String to) {}

    static boolean isBroker(String name) {
        return name.startsWith("broker-");
    }

    @Override
    public int reach(String name, int port) {
        try {
            ServerSocket listener = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
            listeners.add(listener);
            run(listener, () -> accept(listener, name, port));
            return listener.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean hasCarried(Predicate<Link> links) {
        return known.stream().anyMatch(links);
    }

    /** As a broken network does: both ends hear nothing, and what they sent arrives once the result is run. */
    Runnable cut(Predicate<Link> links) {
        cuts.add(links);
        return () -> {
            synchronized (cuts) {
                cuts.remove(links);
                cuts.notifyAll();
            }
        };
    }

    /** Hangs up on all who call the process, so that they turn elsewhere at once, until the result is run. */
    Runnable unplug(String name) {
        unplugged.add(name);
        connections.forEach((socket, link) -> {
            if (link.to().equals(name)) {
                hangUp(socket);
            }
        });
        return () -> unplugged.remove(name);
    }

    @Override
    public void close() {
        listeners.forEach(Switchboard::hangUp);
        connections.keySet().forEach(Switchboard::hangUp);
        threads.shutdownNow();
    }

    private void accept(ServerSocket listener, String name, int port) throws IOException {
        while (true) {
            Socket caller = listener.accept();
            run(caller, () -> connect(caller, name, port));
        }
    }

    private void connect(Socket caller, String name, int port) throws IOException, InterruptedException {
        try (Socket callee = new Socket(InetAddress.getLoopbackAddress(), port)) {
            InputStream in = caller.getInputStream();
            byte[] header = in.readNBytes(isBroker(name) ? KAFKA_HEADER_BYTES : 0);
            byte[] clientId = in.readNBytes(header.length == KAFKA_HEADER_BYTES ? idLength(header) : 0);
            Link link = new Link(processOf(new String(clientId, UTF_8)), name);
            known.add(link);
            connections.put(caller, link);
            if (!unplugged.contains(name)) {
                callee.getOutputStream().write(header);
                callee.getOutputStream().write(clientId);
                run(caller, () -> carry(link, callee, caller));
                carry(link, caller, callee);
            }
        } finally {
            connections.remove(caller);
        }
    }

    private void carry(Link link, Socket from, Socket to) throws IOException, InterruptedException {
        to.setTcpNoDelay(true);
        byte[] buffer = new byte[32 << 10];
        while (true) {
            int length = from.getInputStream().read(buffer);
            awaitMended(link);
            if (length < 0) {
                return;
            }
            to.getOutputStream().write(buffer, 0, length);
        }
    }

    private void awaitMended(Link link) throws InterruptedException {
        synchronized (cuts) {
            while (cuts.stream().anyMatch(cut -> cut.test(link))) {
                cuts.wait();
            }
        }
    }

    private static int idLength(byte[] header) {
        return Math.max(0, ByteBuffer.wrap(header).getShort(KAFKA_HEADER_BYTES - Short.BYTES));
    }

    private static String processOf(String clientId) {
        Matcher broker = BROKER_CLIENT.matcher(clientId);
        return broker.matches() ? "broker-" + broker.group(1) : clientId;
    }

    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    private void run(Closeable socket, Task task) {
        threads.execute(() -> {
            try (socket) {
                task.run();
            } catch (IOException | InterruptedException ended) {
                // Closing the socket passes it on to the other end.
            }
        });
    }

    private static void hangUp(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
