package io.virtdrift.client;

/** A query that gave no result. The message is one line with the cause and the remedy, and holds no secret. */
public final class QueryException extends Exception {
    enum Kind {
        TOO_LARGE,
        TIMED_OUT,
        OTHER
    }

    private final Kind kind;

    QueryException(String message, Kind kind) {
        super(message);
        this.kind = kind;
    }

    /** Whether a query for less data might succeed. */
    public boolean tooLarge() {
        return kind == Kind.TOO_LARGE;
    }

    /** Less data may help here too, unless the server is hung. */
    public boolean timedOut() {
        return kind == Kind.TIMED_OUT;
    }
}
