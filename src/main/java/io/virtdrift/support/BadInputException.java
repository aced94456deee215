package io.virtdrift.support;

/** Bad usage, settings or input. The message is one line that names the cause and the remedy; the exit code is 2. */
public final class BadInputException extends RuntimeException {
    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
