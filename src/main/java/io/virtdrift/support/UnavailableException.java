package io.virtdrift.support;

/** Something outside the process failed. The message is one line with the cause and the remedy; the exit code is 1. */
public final class UnavailableException extends RuntimeException {
    public UnavailableException(String message) {
        super(message);
    }

    public UnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
