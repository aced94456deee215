package io.virtdrift.collect.libvirt;

import io.virtdrift.model.DiskCounters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One question on its way to libvirt and back. A pool thread completes it, and the sampling loop collects it. */
final class Errand implements CallPool.Call {
    private final Question question;
    private final List<DiskCounters> knownDisks;
    private volatile Question.@Nullable Answer answer;
    private volatile boolean done;

    Errand(Question question, List<DiskCounters> knownDisks) {
        this.question = question;
        this.knownDisks = knownDisks;
    }

    @Override
    public void run(Connection connection) throws CallFailure {
        try {
            answer = question.ask(connection, knownDisks).orElse(null);
        } catch (CallFailure onePart) {
            answer = question.inFull().ask(connection, knownDisks).orElse(null);
        }
        done = true;
    }

    @Override
    public void failed() {
        done = true;
    }

    boolean done() {
        return done;
    }

    Question question() {
        return question;
    }

    /** Null if the VM was busy or gone. */
    Question.@Nullable Answer answer() {
        return answer;
    }
}
