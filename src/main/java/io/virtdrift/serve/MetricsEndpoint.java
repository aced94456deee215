package io.virtdrift.serve;

import com.sun.net.httpserver.HttpExchange;
import io.virtdrift.serve.http.Reply;
import io.virtdrift.serve.metrics.Exposition;
import java.io.IOException;
import java.util.concurrent.Semaphore;

/** Answers scrapes. A slow client holds only the compressed page, which it shares with those that came in the same second. */
final class MetricsEndpoint {
    /** Each is written for its client alone, and whole scrapes wait behind them. */
    private static final int MOST_FILTERED_AT_ONCE = 2;

    private final Exposition exposition;
    private final Semaphore filtered = new Semaphore(MOST_FILTERED_AT_ONCE);

    MetricsEndpoint(Exposition exposition) {
        this.exposition = exposition;
    }

    void answer(HttpExchange exchange) throws IOException {
        Reply reply = new Reply(exchange);
        String query = exchange.getRequestURI().getQuery();
        byte[] page;
        if (query == null || !query.contains("name[]=")) {
            page = exposition.gzipped(exchange.getHttpContext(), "");
        } else if (filtered.tryAcquire()) {
            try {
                page = exposition.gzipped(
                        exchange.getHttpContext(), exchange.getRequestURI().getRawQuery());
            } finally {
                filtered.release();
            }
        } else {
            reply.header("Retry-After", "1").text(503, "Too many scrapes with name[] are under way. Try again.");
            return;
        }
        reply.gzipped(Exposition.CONTENT_TYPE, page);
    }
}
