package io.virtdrift.control;

/**
 * What an operator asks of the daemon, over its control socket.
 *
 * @param vm a UUID, or either name
 */
public record Order(Action action, String vm) {
    public enum Action {
        ACCEPT,
        FORGET
    }

    /** The daemon's answer, as one line for a person. */
    public record Reply(boolean done, String text) {}
}
