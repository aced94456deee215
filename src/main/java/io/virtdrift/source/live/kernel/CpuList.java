package io.virtdrift.source.live.kernel;

import java.util.BitSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A set of CPUs as the kernel and libvirt write it, such as {@code 0-3,^2,8}. */
public final class CpuList {
    private static final int MOST_CPUS = 16_384;
    private static final Pattern RANGE = Pattern.compile("(\\^?)(\\d{1,5})(?:-(\\d{1,5}))?");

    private CpuList() {}

    public static BitSet parse(String text) {
        BitSet cpus = new BitSet();
        RANGE.matcher(text).results().forEach(range -> {
            int first = Integer.parseInt(range.group(2));
            int last = range.group(3) == null ? first : Integer.parseInt(range.group(3));
            if (first <= last && last < MOST_CPUS) {
                cpus.set(first, last + 1, range.group(1).isEmpty());
            }
        });
        return cpus;
    }

    public static Set<Integer> toSet(BitSet cpus) {
        return cpus.stream().boxed().collect(Collectors.toUnmodifiableSet());
    }
}
