package io.virtdrift.source.csv;

/** A cell that cannot be read. The message continues a sentence that begins with the cell's place and text. */
final class CellException extends Exception {
    private final boolean ambiguous;

    private CellException(String message, boolean ambiguous) {
        super(message, null, false, false);
        this.ambiguous = ambiguous;
    }

    static CellException unreadable(String message) {
        return new CellException(message, false);
    }

    /** It has two readings, and a later cell may show which is meant. */
    static CellException ambiguous(String message) {
        return new CellException(message, true);
    }

    boolean isAmbiguous() {
        return ambiguous;
    }
}
