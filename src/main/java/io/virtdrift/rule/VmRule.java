package io.virtdrift.rule;

import io.virtdrift.reading.VmDefinition;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How the operator wants some VMs to be treated.
 *
 * @param number its place in the settings, from 1; 0 for {@link #DEFAULT}
 * @param patterns all must match, with the wildcards {@code *} and {@code ?}
 * @param watch without it, a VM is neither scored nor has any condition
 * @param page whether what a tenant can cause alone is critical too
 * @param movable whether {@code rebalance} may advise moving it
 * @param apart the group whose VMs it never puts on one host; empty for none
 */
public record VmRule(
        int number,
        SortedMap<Selector, String> patterns,
        boolean watch,
        Sensitivity sensitivity,
        boolean page,
        boolean movable,
        String apart) {
    public static final VmRule DEFAULT =
            new VmRule(0, Collections.emptySortedMap(), true, Sensitivity.NORMAL, false, true, "");

    /** What binds a VM that is not {@code movable} to its host. */
    public static final String UNMOVABLE = "a rule";

    /** The first that matches applies, and it alone. */
    public static VmRule of(VmDefinition vm, List<VmRule> rules) {
        return rules.stream().filter(rule -> rule.matches(vm)).findFirst().orElse(DEFAULT);
    }

    /** For a VM that it is already known to apply to, or is to be tried on. It is watched. */
    public VmRule forEveryVm() {
        return new VmRule(number, DEFAULT.patterns, true, sensitivity, page, movable, apart);
    }

    /** In the syntax of the settings. */
    public String describe() {
        return Stream.of(
                        patterns.entrySet().stream()
                                .map(pattern -> pattern.getKey().key() + " = \"" + pattern.getValue() + "\""),
                        watch
                                ? Stream.of("sensitivity = " + sensitivity.label(), "page = " + page)
                                : Stream.of("watch = false"),
                        Stream.of("movable = false").filter(text -> !movable),
                        Stream.of("apart = \"" + apart + "\"").filter(text -> !apart.isEmpty()))
                .flatMap(Function.identity())
                .collect(Collectors.joining(", "));
    }

    private boolean matches(VmDefinition vm) {
        return patterns.entrySet().stream().allMatch(pattern -> pattern.getKey().matches(pattern.getValue(), vm));
    }
}
