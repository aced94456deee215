package io.virtdrift.advice.simulation.requests;

/** Sends each job to a VM. */
interface Dispatcher {
    /** Starts an interval that this report governs. */
    void govern(LoadReport report);

    /** The VM for a job that arrives now. {@code lots} holds forty random bits. */
    int choose(double now, long lots);

    /** Tells when the job that was last placed will end. */
    default void endsAt(double time) {}
}
