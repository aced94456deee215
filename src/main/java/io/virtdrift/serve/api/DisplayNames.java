package io.virtdrift.serve.api;

import io.virtdrift.model.Report;
import io.virtdrift.model.Suspect;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** The names that people know a report's VMs by. */
final class DisplayNames {
    private final Map<UUID, String> names = new HashMap<>();

    DisplayNames(Report report) {
        report.vms()
                .forEach(vm -> names.put(vm.uuid(), vm.reading().definition().displayName()));
    }

    String of(Suspect suspect) {
        return names.getOrDefault(suspect.uuid(), suspect.name());
    }
}
