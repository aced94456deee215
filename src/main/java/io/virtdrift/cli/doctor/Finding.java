package io.virtdrift.cli.doctor;

/**
 * The outcome of one check.
 *
 * @param fix empty when there is nothing to do
 */
public record Finding(Level level, String check, String detail, String fix) {
    public enum Level {
        OK,
        /** The daemon works, but sees less than it could. */
        WARN,
        FAIL
    }

    static Finding ok(String check, String detail) {
        return new Finding(Level.OK, check, detail, "");
    }

    static Finding warn(String check, String detail, String fix) {
        return new Finding(Level.WARN, check, detail, fix);
    }

    static Finding fail(String check, String detail, String fix) {
        return new Finding(Level.FAIL, check, detail, fix);
    }

    /** For a message in the project's form: the cause, a semicolon, then the remedy. */
    static Finding fail(String check, Exception failure, String defaultFix) {
        String[] parts = String.valueOf(failure.getMessage()).split("; ", 2);
        return fail(check, parts[0], parts.length > 1 ? parts[1] : defaultFix);
    }
}
