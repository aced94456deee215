package io.virtdrift.report;

import io.virtdrift.reading.VmDefinition;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Who a machine is.
 *
 * @param name libvirt's, or the host's own
 * @param displayName the name that people know it by: Nova's, where there is one
 */
public record Identity(UUID uuid, String name, String displayName) {
    /** The host has no UUID of libvirt's. */
    public static final UUID HOST = new UUID(0, 0);

    public static Identity of(VmDefinition vm) {
        return new Identity(vm.uuid(), vm.name(), vm.displayName());
    }

    /** Such as "instance-0000002a (shop-db)". */
    public String describe() {
        return describe(name, displayName);
    }

    public static String describe(String name, String displayName) {
        return displayName.equals(name) ? name : name + " (" + displayName + ")";
    }

    /** Those that {@code key} means. Tenants choose names, so a UUID wins over a domain's name, and that over Nova's. */
    public static <T> List<T> called(String key, List<T> all, Function<T, Identity> identity) {
        return Stream.<Predicate<Identity>>of(
                        one -> one.uuid.toString().equalsIgnoreCase(key),
                        one -> one.name.equals(key),
                        one -> one.displayName.equals(key))
                .map(test -> all.stream()
                        .filter(item -> test.test(identity.apply(item)))
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }
}
