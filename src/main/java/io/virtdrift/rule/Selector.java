package io.virtdrift.rule;

import io.virtdrift.reading.VmDefinition;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a rule can know a VM by. */
public enum Selector {
    NAME,
    NOVA_NAME,
    PROJECT,
    FLAVOR,
    UUID;

    /** As it is written in the settings. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A VM outside Nova has no project, flavor or Nova name, so not even {@code *} matches those. */
    boolean matches(String pattern, VmDefinition vm) {
        Stream<String> values = switch (this) {
            case NAME -> Stream.of(vm.name());
            case NOVA_NAME -> Stream.of(vm.nova().instanceName());
            case PROJECT -> Stream.of(vm.nova().projectName(), vm.nova().projectId());
            case FLAVOR -> Stream.of(vm.nova().flavorName());
            case UUID -> Stream.of(vm.uuid().toString());
        };
        Pattern wildcards = compile(pattern, this == UUID ? Pattern.CASE_INSENSITIVE : 0);
        return values.anyMatch(
                value -> !value.isEmpty() && wildcards.matcher(value).matches());
    }

    /** What follows each star but the last takes its first fit for good, so no name that a tenant chooses makes the match slow. */
    private static Pattern compile(String pattern, int flags) {
        String[] parts = pattern.split("\\*", -1);
        StringBuilder regex = new StringBuilder();
        for (int place = 0; place < parts.length; place++) {
            String part =
                    Stream.of(parts[place].split("\\?", -1)).map(Pattern::quote).collect(Collectors.joining("."));
            regex.append(place == 0 ? part : place == parts.length - 1 ? ".*" + part : "(?>.*?" + part + ")");
        }
        return Pattern.compile(regex.toString(), flags | Pattern.DOTALL);
    }
}
