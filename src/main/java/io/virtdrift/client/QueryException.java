package io.virtdrift.client;

/** A query that gave no result. The message is one line with the cause and the remedy, and holds no secret. */
public final class QueryException extends Exception {
    private final boolean tooLarge;

    QueryException(String message, boolean tooLarge) {
        super(message);
        this.tooLarge = tooLarge;
    }

    /** Whether a query for less data might succeed. */
    public boolean tooLarge() {
        return tooLarge;
    }
}
