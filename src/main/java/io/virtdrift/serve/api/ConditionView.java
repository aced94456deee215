package io.virtdrift.serve.api;

import io.virtdrift.report.Condition;
import io.virtdrift.report.Severity;
import java.util.List;

/** A condition, as the API gives it. */
public record ConditionView(String kind, Severity severity, String title, String text, double since) {
    static List<ConditionView> of(List<Condition> conditions) {
        return conditions.stream()
                .map(one -> new ConditionView(
                        one.kind().label(),
                        one.severity(),
                        one.kind().words(),
                        one.text(),
                        Math.floor(one.sinceEpochSeconds())))
                .toList();
    }
}
