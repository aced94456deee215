package io.virtdrift.detect;

import java.util.Arrays;
import java.util.function.Consumer;

/** What a stretch of samples may teach, the most first. */
enum Lesson {
    /** It is normal on every day: it has lasted so long that it is accepted. */
    FOR_GOOD(0),
    NORMAL(1),
    /** It came with an alarm, so it counts only if it comes again on another day. */
    ONCE(2),
    /** It came with harm, which must not become a job. */
    NOTHING(3);

    /** As it is stored. */
    private final int number;

    Lesson(int number) {
        this.number = number;
    }

    /** What the latest sample may teach. What seems like silence on a machine's first day may be its first night. */
    static Lesson of(Verdict verdict, Acceptance acceptance, long day) {
        if (verdict.harm() == Harm.SILENT ? day > 0 : acceptance.isHarmful()) {
            return NOTHING;
        }
        return verdict.isAnomalous() ? ONCE : NORMAL;
    }

    /** On its first day a machine has not shown how its work varies, and records that learned nothing from alarms would stay too low. */
    Lesson forRecords(long day) {
        return this == ONCE && day == 0 ? NORMAL : this;
    }

    /** The one that teaches less. */
    Lesson atMost(Lesson other) {
        return number > other.number ? this : other;
    }

    /** Has {@code carrier} save or restore the lessons as numbers. */
    static void keep(Lesson[] lessons, Consumer<float[]> carrier) {
        float[] numbers = new float[lessons.length];
        for (int place = 0; place < lessons.length; place++) {
            numbers[place] = lessons[place].number;
        }
        carrier.accept(numbers);
        Arrays.setAll(
                lessons,
                place -> Arrays.stream(values())
                        .filter(lesson -> lesson.number == numbers[place])
                        .findFirst()
                        .orElse(NOTHING));
    }
}
