package io.virtdrift.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import io.virtdrift.support.Json;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One JSON value each way on a connection. Its sender then closes that direction. */
final class Messages {
    private static final int MOST_BYTES = 1 << 16;

    private Messages() {}

    /** A local socket has no timeouts of its own. Closing it ends any call that waits on it. */
    static void closeAfter(Duration patience, SocketChannel channel) {
        CompletableFuture.delayedExecutor(patience.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> {
                    try {
                        channel.close();
                    } catch (IOException closedAlready) {
                        // Nothing waits on it, then.
                    }
                });
    }

    static void send(SocketChannel channel, Record message) throws IOException {
        Channels.newOutputStream(channel).write(Json.GSON.toJson(message).getBytes(UTF_8));
        channel.shutdownOutput();
    }

    static <T> T receive(SocketChannel channel, Class<T> type) throws IOException {
        String json = new String(Channels.newInputStream(channel).readNBytes(MOST_BYTES), UTF_8);
        try {
            return Optional.ofNullable(Json.GSON.fromJson(json, type))
                    .orElseThrow(() -> new IOException("it sent nothing"));
        } catch (JsonParseException other) {
            throw new IOException("it is not a virtdrift of this release", other);
        }
    }
}
